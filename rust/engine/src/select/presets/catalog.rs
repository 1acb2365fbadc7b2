//! The presets as data: the files of `presets/`, parsed when first needed. docs/presets.md describes the keys.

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
const SOURCE_MARKS: [&str; 3] =
    ["{__init__.py,mod.rs,Cargo.toml,pom.xml,build.gradle,build.gradle.kts}", "*.go", "*.csproj"];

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
    rules: Vec<PathRule>,
    pub attribute: Option<String>,
    pub headers: Vec<String>,
    pub unless_headers: Vec<String>,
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
}

/// One pattern of one rule.
#[derive(Debug, Clone, Copy)]
pub struct PathClaim {
    /// An index into [`Catalog::presets`].
    pub preset: usize,
    pub rule: &'static PathRule,
    pub pattern: &'static str,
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
    pub clues: NameIndex<PackageClue>,
}

static ECOSYSTEMS: LazyLock<[Ecosystem; FILES.len()]> = LazyLock::new(|| std::array::from_fn(load));

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let presets: Vec<_> = ECOSYSTEMS.iter().flat_map(|ecosystem| &ecosystem.preset).collect();
    let claims = |is_folder: bool| {
        let claims = presets.iter().enumerate().flat_map(|(preset, &PresetSpec { rules, .. })| {
            rules.iter().flat_map(move |rule| {
                rule.paths.0.iter().map(move |pattern| PathClaim { preset, rule, pattern })
            })
        });
        NameIndex::new(
            claims.filter(|c| c.pattern.ends_with('/') == is_folder).map(|c| (split(c.pattern).1, c)),
        )
    };
    let markers = presets.iter().enumerate().flat_map(|(preset, &PresetSpec { markers, .. })| {
        markers.0.iter().map(move |name| (&**name, PackageClue::Marker { preset }))
    });
    let manifests = ECOSYSTEMS.iter().enumerate().flat_map(|(ecosystem, Ecosystem { manifests, .. })| {
        manifests.0.iter().map(move |name| (&**name, PackageClue::Manifest { ecosystem }))
    });
    let clues = NameIndex::new(markers.chain(manifests));
    Catalog { files: claims(false), folders: claims(true), clues, presets }
});

fn load(index: usize) -> Ecosystem {
    let mut ecosystem: Ecosystem = toml::from_str(FILES[index]).expect("the embedded presets are valid");
    for preset in &mut ecosystem.preset {
        preset.ecosystem = index;
        if !preset.output.0.is_empty() {
            let unless_holds = SOURCE_MARKS.map(String::from).to_vec().into();
            preset.rules.push(PathRule {
                paths: std::mem::take(&mut preset.output),
                unless_holds,
                ..PathRule::default()
            });
        }
        preset.rules.push(PathRule { paths: std::mem::take(&mut preset.paths), ..PathRule::default() });
    }
    ecosystem
}
