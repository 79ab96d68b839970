//! Links libLLVM into the tests, the benchmark and the hunt, and tells them where LLVM's tools are.

fn main() {
    let from_ir =
        |key| std::env::var(format!("DEP_SSAPASSES_SHIM_{key}")).expect("the ir crate sets it");
    println!("cargo::rustc-env=LLVM_BINDIR={}", from_ir("LLVM_BINDIR"));
    for argument in from_ir("LLVM_LINK_ARGS").split_whitespace() {
        // Not the examples, which are plugins.
        for targets in ["tests", "benches", "bins"] {
            println!("cargo::rustc-link-arg-{targets}={argument}");
        }
    }
}
