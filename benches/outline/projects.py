"""Two real projects for each language."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from benches import corpora
from benches.workspace import run


@dataclass(frozen=True)
class Corpus:
    name: str
    part: str = ""
    """The folder to read, where the whole would be too large or is mostly build output."""

    def locate(self, clones: Path) -> Path:
        return corpora.fetch(self.name) / self.part


@dataclass(frozen=True)
class Repository:
    github: str
    commit: str

    @property
    def name(self) -> str:
        return self.github.split("/")[1]

    def locate(self, clones: Path) -> Path:
        folder = clones / self.name
        if not folder.is_dir() or run("git", "rev-parse", "HEAD", cwd=folder).strip() != self.commit:
            raise SystemExit(f"{folder} must be a clone of github.com/{self.github}, at {self.commit}")
        return folder


Project = Corpus | Repository


@dataclass(frozen=True)
class Language:
    formats: Mapping[str, str]
    """The extensions to read, and the format that a scan gives each."""
    projects: tuple[Project, Project]


# Each language is named as its grammar is.
LANGUAGES = {
    "javascript": Language(
        {".js": "javascript"},
        (
            Corpus("web", "three/src"),
            Repository("fastify/fastify", "83e69762aff047940b376fc2a266d143499ef727"),
        ),
    ),
    "typescript": Language({".ts": "typescript"}, (Corpus("sanity"), Corpus("tldraw"))),
    "tsx": Language({".tsx": "tsx"}, (Corpus("sanity"), Corpus("tldraw"))),
    "python": Language({".py": "python"}, (Corpus("django"), Corpus("sphinx"))),
    "java": Language(
        {".java": "java"},
        (
            Corpus("java", "java.desktop/java"),
            Repository("google/gson", "9835b6f90192f79cdf5300c528fc6212455fb6c1"),
        ),
    ),
    "kotlin": Language(
        {".kt": "kotlin"},
        (
            Repository("square/okhttp", "1682d9bac8c03dffde2969b0b74d47649d0dbb52"),
            Repository("JetBrains/Exposed", "1be664715fc581cda0ec6141b2914908dabe184e"),
        ),
    ),
    "scala": Language(
        {".scala": "scala"},
        (
            Repository("typelevel/cats", "7f2dce5162074c0a0ebc597b89b6cd25e5fe0536"),
            Repository("lichess-org/scalachess", "cbffc9d7e2c6f8ba33381c5403e1b4f992199626"),
        ),
    ),
    "csharp": Language(
        {".cs": "csharp"},
        (Corpus("csharp"), Repository("App-vNext/Polly", "173d6d1d2e28a4697f1ac1d22da68f77ff19a0c9")),
    ),
    "go": Language({".go": "go"}, (Corpus("hugo"), Corpus("lazygit"))),
    "rust": Language(
        {".rs": "rust"},
        (Corpus("rust"), Repository("BurntSushi/ripgrep", "3fce3b5bb0236da2df6d99672afb8a719642eca7")),
    ),
    "c": Language(
        {".c": "c", ".h": "c-header"},
        (Corpus("redis"), Repository("libuv/libuv", "6179e7af87413396d5853a1c3722c8b5749336c8")),
    ),
    "cpp": Language(
        {".cc": "cpp", ".h": "c-header"},
        (Corpus("rocksdb"), Repository("fmtlib/fmt", "60ccad511fd680cb91d8b60a315759f71c67bef9")),
    ),
    "php": Language(
        {".php": "php"},
        (Corpus("php"), Repository("guzzle/guzzle", "2779e868a00289e1b1fd854af030c43a06f4bcb4")),
    ),
    "ruby": Language(
        {".rb": "ruby"},
        (Corpus("ruby"), Repository("jekyll/jekyll", "202df571314ba1d18e9fccd81d12aaad4a703c38")),
    ),
    "swift": Language(
        {".swift": "swift"},
        (
            Repository("Alamofire/Alamofire", "7595cbcf59809f9977c5f6378500de2ad73b7ddb"),
            Repository("vapor/vapor", "13efaeefd52a965009fc6a69a96ba66e7f20402e"),
        ),
    ),
    "clojure": Language(
        dict.fromkeys((".clj", ".cljc", ".cljs"), "clojure"),
        (
            Repository("ring-clojure/ring", "75914ca942330ae6f8499b0ab9adda4664ad5f1b"),
            Repository("tonsky/datascript", "100ab864f55e056df5837e77d44dfd0f8a447983"),
        ),
    ),
    "dart": Language(
        {".dart": "dart"},
        (
            Repository("cfug/dio", "6ad2f90aa36e6348940f68bda12e6b42f1ec7c0c"),
            Repository("felangel/bloc", "61ef3b1d767a808f9f698d67fa9fa7129b32a6e2"),
        ),
    ),
    "lua": Language(
        {".lua": "lua"},
        (
            Repository("nvim-telescope/telescope.nvim", "7d324792b7943e4aa16ad007212e6acc6f9fe335"),
            Repository("lunarmodules/Penlight", "c317508c90cb384da22e79f6bd405eb4e406fc79"),
        ),
    ),
}
