//! Real programs, as front ends emit them.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::tools::{TEST_DIR, cargo, output, tool};

/// What the optimiser receives at `-O2`.
pub const BEFORE_O2: &[&str] = &["-O2", "-Xclang", "-disable-llvm-passes"];

/// The same with debug info.
pub const BEFORE_O2_DEBUG: &[&str] = &["-O2", "-Xclang", "-disable-llvm-passes", "-g"];

/// What people feed to `opt` by hand.
pub const NAMED_O0: &[&str] =
    &["-O0", "-Xclang", "-disable-O0-optnone", "-fno-discard-value-names"];

/// A program in `test/programs`.
#[derive(Clone, Copy, Debug)]
pub enum Program {
    /// The Lua interpreter, running a script.
    Lua,
    /// SQLite, running some queries.
    Sqlite,
    /// C++ that leans on the standard library and on exceptions.
    Cxx,
}

impl Program {
    /// Compiles the whole program to one bitcode file.
    pub fn compile(self, flags: &[&str], to: &Path) {
        output(self.clang().args(flags).args(["-w", "-c", "-emit-llvm", "-o"]).arg(to));
    }

    /// What the program prints.
    pub fn expected_output(self) -> &'static str {
        match self {
            Self::Lua => "6765\n1\t505\t1008\nONE TWO THREE\n14\nfalse\tcaught\n20000\t 3.14\n83\n",
            Self::Sqlite => "5000|12502500|row5000\n1|715\n2|715\n4500\n357\n12502500\nok\n",
            Self::Cxx => "a 1 10\nb 2 5\nrejected c=x\n",
        }
    }

    /// `clang`, given the program's source.
    pub fn clang(self) -> Command {
        let (source, library) = match self {
            Self::Lua => ("lua.c", Some(crate_folder("lua-src").join("lua-5.4.9"))),
            Self::Sqlite => ("sqlite.c", Some(crate_folder("libsqlite3-sys").join("sqlite3"))),
            Self::Cxx => ("library.cpp", None),
        };
        let mut clang = tool("clang");
        clang.arg(source_file(source));
        if let Some(library) = library {
            clang.arg("-I").arg(library);
        }
        clang
    }
}

/// A file in `test/programs`.
pub fn source_file(name: &str) -> PathBuf {
    Path::new(TEST_DIR).join("programs").join(name)
}

/// Where the source of one of our dependencies is. Cargo downloads it if need be.
fn crate_folder(name: &str) -> PathBuf {
    let metadata = output(cargo("metadata").arg("--format-version=1"));
    let metadata: serde_json::Value = serde_json::from_str(&metadata).expect("Cargo prints JSON");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == name).expect("it is a dependency");
    Path::new(package["manifest_path"].as_str().expect("it has a manifest")).with_file_name("")
}
