"""Configures the lit suite. `cargo test` passes the parameters."""

# lit provides `config` and `lit_config`.
# ruff: noqa: F821
import glob
import os
import shlex
import shutil
import subprocess

import lit.formats

parameters = lit_config.params
plugin = shlex.quote(parameters["plugin"])
oracles = shlex.quote(parameters["oracles"])
cfg_edits = shlex.quote(parameters["cfg_edits_plugin"])

config.name = "ssapasses"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".c", ".cpp", ".test"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = parameters["scratch"]

# conda-forge keeps FileCheck and its kin apart.
tools = parameters["tools"]
path = os.pathsep.join([tools, f"{tools}/../libexec/llvm", os.environ["PATH"]])
config.environment["PATH"] = path
config.environment["SSAPASSES_PLUGIN"] = parameters["plugin"]
for name in ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"]:
    if name in os.environ:
        config.environment[name] = os.environ[name]

major = int(parameters["major"])
config.available_features.add(f"llvm-{major}")
config.available_features.update(
    f"since-llvm-{first}" for first in range(20, major + 1)
)
other_opts = sorted(
    set(glob.glob("/usr/lib/llvm-*/bin/opt")) - {f"/usr/lib/llvm-{major}/bin/opt"}
)
if other_opts:
    config.available_features.add("other-llvm")
    config.substitutions.append(("%other_opt", other_opts[-1]))

# Any installed Rust toolchain with this LLVM can be the host.
toolchains = os.environ.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))
for rustc in ["rustc", *sorted(glob.glob(f"{toolchains}/toolchains/*/bin/rustc"))]:
    if f"LLVM version: {major}." in subprocess.check_output([rustc, "-vV"], text=True):
        config.available_features.add("rustc-llvm")
        config.substitutions.append(("%rustc", shlex.quote(rustc)))
        break

# A test that needs one of these is passed over without it, unless `utils/test` has installed all.
optional = {
    "ld.lld": shutil.which("ld.lld", path=tools),
    "wasm-interp": shutil.which("wasm-interp"),
    "sanitizers": glob.glob(f"{tools}/../lib/clang/{major}/lib/*/libclang_rt.msan*"),
}
has_all = "SSAPASSES_HAS_ALL_TOOLS" in os.environ
config.available_features.update(
    name for name, found in optional.items() if found or has_all
)

# lit's own `--vg` does nothing with its internal shell.
wrapper = os.environ.get("SSAPASSES_OPT_WRAPPER", "")
like_stock = " && opt -passes=mem2reg -S %s | diff %t -" if major == 22 else ""
config.substitutions += [
    # Checks the output against the CHECK lines, and then against stock's.
    (
        "%check_like_stock",
        f"%opt -passes=mem2reg-rs -S %s -o %t && FileCheck %s < %t{like_stock}",
    ),
    ("%hunt", shlex.quote(parameters["hunt"])),
    ("%major", str(major)),
    ("%example_plugin", shlex.quote(parameters["example_plugin"])),
    ("%edit", f"%opt -load-pass-plugin={cfg_edits}"),
    ("%opt", f"{wrapper} opt -load-pass-plugin={plugin} -load-pass-plugin={oracles}"),
    ("%plugin", plugin),
    ("%panicking_plugin", shlex.quote(parameters["panicking_plugin"])),
]
