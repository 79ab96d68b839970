//! Compiles the C++ shim with the flags of the LLVM that `utils/llvm-config` picks, and tells
//! dependent build scripts where that LLVM is.

use std::fs;
use std::process::{self, Command};

const LLVM_CONFIG: &str = "../../utils/llvm-config";

fn llvm_config(question: &str) -> String {
    let output = Command::new("bash").args([LLVM_CONFIG, question]).output().expect("bash runs");
    if !output.status.success() {
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        process::exit(1);
    }
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn main() {
    println!("cargo::rerun-if-env-changed=LLVM_CONFIG");
    println!("cargo::rerun-if-changed={LLVM_CONFIG}");
    println!("cargo::rerun-if-changed=shim");

    let mut sources: Vec<_> = fs::read_dir("shim")
        .expect("the shim's folder is readable")
        .map(|entry| entry.expect("the shim's folder is readable").path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "cpp"))
        .collect();
    sources.sort();

    let mut build = cc::Build::new();
    build.cpp(true).files(sources).debug(false).flags([
        "-fno-plt",
        "-fno-semantic-interposition",
        "-fvisibility-inlines-hidden",
    ]);
    // As a system folder, LLVM's headers raise no warnings.
    build.flag("-isystem").flag(llvm_config("--includedir"));
    build.flags(llvm_config("--cxxflags").split_whitespace());
    if llvm_config("--assertion-mode") == "OFF" {
        build.define("NDEBUG", None);
    }
    build.compile("ssapasses_shim");

    let libdir = llvm_config("--libdir");
    let libraries = [llvm_config("--libs"), llvm_config("--system-libs")].join(" ");
    println!("cargo::metadata=llvm_bindir={}", llvm_config("--bindir"));
    println!("cargo::metadata=llvm_link_args=-L{libdir} -Wl,-rpath,{libdir} {libraries}");
}
