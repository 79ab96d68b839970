"""Configures the lit suite. `cargo test` passes the parameters."""

# lit provides `config` and `lit_config`.
# ruff: noqa: F821
import os
import shlex

import lit.formats

parameters = lit_config.params
plugin = shlex.quote(parameters["plugin"])
oracles = shlex.quote(parameters["oracles"])
cfg_edits = shlex.quote(parameters["cfg_edits_plugin"])

config.name = "ssapasses"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".c", ".cpp"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = parameters["scratch"]
config.environment["PATH"] = os.pathsep.join([parameters["tools"], os.environ["PATH"]])
config.substitutions += [
    # Checks the output against the CHECK lines, and then against stock's.
    (
        "%check_like_stock",
        "%opt -passes=mem2reg-rs -S %s -o %t && FileCheck %s < %t"
        " && opt -passes=mem2reg -S %s | diff %t -",
    ),
    ("%edit", f"%opt -load-pass-plugin={cfg_edits}"),
    ("%opt", f"opt -load-pass-plugin={plugin} -load-pass-plugin={oracles}"),
    ("%plugin", plugin),
    ("%panicking_plugin", shlex.quote(parameters["panicking_plugin"])),
]
