//! Links libLLVM, which the plugin leaves to its host.

fn main() {
    let arguments =
        std::env::var("DEP_SSAPASSES_SHIM_LLVM_LINK_ARGS").expect("the ir crate sets it");
    arguments.split_whitespace().for_each(|argument| println!("cargo::rustc-link-arg={argument}"));
}
