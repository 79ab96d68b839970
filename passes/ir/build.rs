//! Compiles the C++ shim with the flags of the LLVM that `utils/llvm-config` picks, and tells
//! dependent build scripts where that LLVM is.

use std::path::Path;
use std::process::{self, Command, ExitStatus};
use std::{env, fs};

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

    if llvm_config("--shared-mode") == "shared" {
        weaken_references_to_llvm();
    }

    println!("cargo::rustc-check-cfg=cfg(since_llvm_22)");
    if llvm_config("--version").as_str() >= "22" {
        println!("cargo::rustc-cfg=since_llvm_22");
    }

    let libdir = llvm_config("--libdir");
    let libraries = [llvm_config("--libs"), llvm_config("--system-libs")].join(" ");
    println!("cargo::metadata=llvm_bindir={}", llvm_config("--bindir"));
    println!("cargo::metadata=llvm_link_args=-L{libdir} -Wl,-rpath,{libdir} {libraries}");
    if cfg!(feature = "link-llvm") {
        println!("cargo::rustc-link-search=native={libdir}");
        for name in libraries.split_whitespace().filter_map(|flag| flag.strip_prefix("-l")) {
            println!("cargo::rustc-link-lib={name}");
        }
    }
}

/// Lets a host with another LLVM open the plugin, which then names the mismatch. The loader would
/// refuse it over the first symbol that differs. Lazy binding would do too, but slows every call.
fn weaken_references_to_llvm() {
    let archive =
        Path::new(&env::var("OUT_DIR").expect("Cargo sets it")).join("libssapasses_shim.a");
    let mut objcopy = Command::new(Path::new(&llvm_config("--bindir")).join("llvm-objcopy"));
    objcopy.args(["--wildcard", "-W", "_Z*4llvm*", "-W", "LLVM*"]);
    let status = objcopy.arg(archive).status();
    assert!(status.as_ref().is_ok_and(ExitStatus::success), "{objcopy:?}: {status:?}");
}
