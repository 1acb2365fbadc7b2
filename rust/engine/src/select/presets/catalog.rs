//! The presets as data: the files of `presets/`, parsed when first needed. docs/extending.md describes the keys.

use std::sync::LazyLock;

use serde::Deserialize;

use super::pattern::{NameIndex, Patterns, split};

/// When several presets claim a path, the first gives its name to the report.
const FILES: [&str; 6] = [
    include_str!("../../../../../presets/javascript.toml"),
    include_str!("../../../../../presets/python.toml"),
    include_str!("../../../../../presets/jvm.toml"),
    include_str!("../../../../../presets/native.toml"),
    include_str!("../../../../../presets/server.toml"),
    include_str!("../../../../../presets/noise.toml"),
];

/// No build writes these at the top of its output, so a folder that holds one is somebody's source.
const SOURCE_MARKS: [&str; 7] = [
    "{__init__.py,mod.rs,Cargo.toml,pom.xml,go.mod,CMakeLists.txt,Makefile,Dockerfile,tsconfig.json}",
    "*.{go,kts,gradle,csproj,rake,vue,svelte,tsx,sh,ps1}",
    // TypeScript, but not `*.d.ts`.
    "*{[a-c],[e-z],[a-z]d}.ts",
    "*.{config,conf}.{js,mjs,cjs}",
    "{build,gulpfile,webpack.*}.{js,mjs,cjs}",
    "{build,main,setup,settings,config}.py",
    "src/main",
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ecosystem {
    #[serde(default)]
    manifests: Patterns,
    preset: Vec<PresetSpec>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PresetSpec {
    pub name: String,
    pub description: String,
    markers: Patterns,
    pub dependencies: Vec<String>,
    /// Short forms of rules, which loading moves to `rules`.
    output: Patterns,
    paths: Patterns,
    pub rules: Vec<PathRule>,
    pub attribute: Option<String>,
    pub notices: Vec<String>,
    pub hints: Vec<String>,
    pub warnings: Vec<String>,
    pub invitations: Vec<String>,
    pub signatures: Vec<String>,
    pub signature_formats: Vec<String>,
    pub last_lines: Vec<String>,
    pub minified_formats: Vec<String>,
    #[serde(skip)]
    pub ecosystem: usize,
}

impl PresetSpec {
    /// Whether it applies only in packages where it is recognised.
    pub fn is_framework(&self) -> bool {
        !self.markers.0.is_empty() || !self.dependencies.is_empty()
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PathRule {
    paths: Patterns,
    pub formats: Vec<String>,
    pub except: Patterns,
    pub beside: Patterns,
    pub holds: Patterns,
    pub unless_holds: Patterns,
    /// A build may have written the folder, unless it holds one of [`SOURCE_MARKS`].
    pub is_output: bool,
    pub proof: Option<PathProof>,
}

/// What a pattern cannot say.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PathProof {
    /// The path is there in English too, or without a locale code.
    Original,
    /// The path is there in some other language too.
    OtherLanguage,
    /// The folder is a checkout of a repository that it lies in.
    Worktree,
}

/// One pattern of one rule.
#[derive(Debug, Clone, Copy)]
pub struct PathClaim {
    /// An index into [`Catalog::presets`].
    pub preset: usize,
    pub rule: &'static PathRule,
    pub pattern: &'static str,
    /// Its two parts.
    pub folders: &'static str,
    pub name: &'static str,
}

impl PathClaim {
    fn new(preset: usize, rule: &'static PathRule, pattern: &'static str) -> Self {
        let (folders, name) = split(pattern);
        Self { preset, rule, pattern, folders, name }
    }

    pub fn is_folder(&self) -> bool {
        self.pattern.ends_with('/')
    }

    /// For a pattern such as `**/i18n/**/*`, the folder outside which no path need be tried against it.
    fn container(&self) -> Option<&'static str> {
        let named = self.folders.rsplit('/').find(|folder| !["", "**"].contains(folder));
        named.filter(|_| self.name.starts_with('*'))
    }
}

/// What a name in a folder says about that folder.
#[derive(Debug, Clone, Copy)]
pub enum PackageClue {
    Marker { preset: usize },
    Manifest { ecosystem: usize },
}

#[derive(Debug)]
pub struct Catalog {
    pub presets: Vec<&'static PresetSpec>,
    pub files: NameIndex<PathClaim>,
    pub folders: NameIndex<PathClaim>,
    /// The claims that have a container, which are in neither of the other two.
    pub containers: NameIndex<PathClaim>,
    pub clues: NameIndex<PackageClue>,
    pub source_marks: Patterns,
}

static ECOSYSTEMS: LazyLock<[Ecosystem; FILES.len()]> = LazyLock::new(|| std::array::from_fn(load));

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let presets: Vec<_> = ECOSYSTEMS.iter().flat_map(|ecosystem| &ecosystem.preset).collect();
    let claims = presets.iter().enumerate().flat_map(|(preset, &PresetSpec { rules, .. })| {
        rules
            .iter()
            .flat_map(move |rule| rule.paths.0.iter().map(move |text| PathClaim::new(preset, rule, text)))
    });
    let claims: Vec<_> = claims.collect();
    let by_name = |is_folder: bool| {
        let claims =
            claims.iter().filter(|claim| claim.is_folder() == is_folder && claim.container().is_none());
        NameIndex::new(claims.map(|&claim| (claim.name, claim)))
    };
    let containers = NameIndex::new(claims.iter().filter_map(|&claim| Some((claim.container()?, claim))));
    let markers = presets.iter().enumerate().flat_map(|(preset, &PresetSpec { markers, .. })| {
        markers.0.iter().map(move |name| (&**name, PackageClue::Marker { preset }))
    });
    let manifests = ECOSYSTEMS.iter().enumerate().flat_map(|(ecosystem, Ecosystem { manifests, .. })| {
        manifests.0.iter().map(move |name| (&**name, PackageClue::Manifest { ecosystem }))
    });
    let clues = NameIndex::new(markers.chain(manifests));
    let source_marks = SOURCE_MARKS.map(String::from).to_vec().into();
    Catalog { files: by_name(false), folders: by_name(true), containers, clues, source_marks, presets }
});

fn load(index: usize) -> Ecosystem {
    let mut ecosystem: Ecosystem = toml::from_str(FILES[index]).expect("the embedded presets are valid");
    for preset in &mut ecosystem.preset {
        preset.ecosystem = index;
        let paths = std::mem::take(&mut preset.output);
        preset.rules.push(PathRule { paths, is_output: true, ..PathRule::default() });
        preset.rules.push(PathRule { paths: std::mem::take(&mut preset.paths), ..PathRule::default() });
    }
    ecosystem
}
