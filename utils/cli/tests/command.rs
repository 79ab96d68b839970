//! Runs the `ssapasses` command as its users do.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::prelude::*;
use predicates::str::contains;
use ssapasses::inkwell::support::get_llvm_version;
use tempfile::TempDir;

const DIAMOND: &str = "define i32 @f(i1 %c) {
entry:
  %x = alloca i32
  store i32 1, ptr %x
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}
";
const PHI: &str = "%x.0 = phi i32 [ 2, %then ], [ 1, %entry ]";

const ESCAPE: &str = r#"define void @g() !dbg !3 {
  %1 = alloca i32
  #dbg_declare(ptr %1, !DILocalVariable(name: "count", scope: !3), !DIExpression(), !DILocation(line: 2, scope: !3))
  call void @take(ptr %1), !dbg !DILocation(line: 4, column: 7, scope: !3)
  ret void
}
declare void @take(ptr)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "g.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, file: !1, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))
"#;

/// A folder to run the command in, which starts with `f.ll`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("f.ll", DIAMOND)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// With an empty `PATH`, as the command needs no other program.
    fn run(&self, arguments: &str) -> Assert {
        let mut command = cargo_bin_cmd!("ssapasses");
        command.current_dir(&self.0).env("PATH", "").args(arguments.split(' ')).assert()
    }
}

#[test]
fn run_prints_or_saves() {
    let folder = Folder::new();
    folder.run("run f.ll").success().stdout(contains(PHI)).stderr("");
    folder
        .run("run f.ll --passes mem2reg-rs,simplifycfg")
        .success()
        .stdout(contains("select i1 %c"));
    folder.run("run f.ll -o out.bc").success().stdout("");
    assert!(folder.read("out.bc").starts_with(b"BC"));
    folder.run("run out.bc --passes no-op-module -o /dev/stdout").success().stdout(contains(PHI));
}

#[test]
fn run_replaces_a_file_through_its_link_and_keeps_its_mode() {
    let folder = Folder::new();
    let (file, link) = (folder.0.path().join("f.ll"), folder.0.path().join("link.ll"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(Path::new("f.ll"), &link).unwrap();
    folder.run("run link.ll -o link.ll").success();
    assert!(link.is_symlink());
    assert!(fs::read_to_string(&file).unwrap().contains(PHI));
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_failed_run_changes_no_file() {
    let folder = Folder::new().with("bad.ll", "define");
    let valid = "unknown parameter 'x'; the valid ones are: hoist, lifetimes, force";
    folder.run("run f.ll --passes mem2reg-rs<x> -o f.ll").code(2).stderr(contains(valid));
    folder
        .run("run f.ll --passes nonsense -o f.ll")
        .code(2)
        .stderr(contains("unknown pass name 'nonsense'"));
    folder.run("run bad.ll -o f.ll").code(2);
    folder
        .run("run f.ll -o absent/out.ll")
        .code(2)
        .stderr(contains("absent/out.ll: cannot write it"));
    assert_eq!(folder.read("f.ll"), DIAMOND.as_bytes());
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn bad_input_gets_the_file_and_the_cause() {
    let folder = Folder::new();
    folder.run("run f.ll -o f.bc").success();
    let bitcode = folder.read("f.bc");
    // With debug info, LLVM's reader would end the process on its own.
    let invalid = ESCAPE.replace("ret void", "%loop = add i32 %loop, 1\nret void");
    let folder = (folder.with("syntax.ll", "\ndefine i32 oops"))
        .with("empty.ll", "")
        .with("invalid.ll", invalid)
        .with("cut.bc", &bitcode[..bitcode.len() / 8 * 4])
        .with(
            "newer.bc",
            with_producer(&bitcode, format!("LLVM{}", get_llvm_version().0).as_bytes(), b"LLVM99"),
        );
    let cases = [
        ("absent.ll", "absent.ll: cannot read it: No such file"),
        ("empty.ll", "empty.ll: the file is empty"),
        ("syntax.ll", "syntax.ll:2:12: error: expected function name"),
        ("invalid.ll", "invalid.ll: invalid IR: Only PHI nodes may reference their own value"),
        ("cut.bc", "invalid IR: cut.bc: error:"),
        ("newer.bc", "newer.bc: this bitcode is from LLVM99"),
    ];
    for command in ["run", "compare", "bench", "explain"] {
        for (file, message) in cases {
            folder.run(&format!("{command} {file}")).code(2).stderr(contains(message));
        }
    }
}

/// Rewrites the producer's name, which bitcode packs into six bits a character.
fn with_producer(bitcode: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let code = |c: u8| if c.is_ascii_digit() { c - b'0' + 52 } else { c - b'A' + 26 };
    let pack = |name: &[u8]| name.iter().rev().fold(0, |bits, &c| bits << 6 | u64::from(code(c)));
    let word = |byte: usize| u64::from_le_bytes(bitcode[byte..byte + 8].try_into().unwrap());
    let bit = (0..512).find(|bit| (word(bit / 8) >> (bit % 8)) % (1 << 36) == pack(old)).unwrap();
    let patched = word(bit / 8) ^ (pack(old) ^ pack(new)) << (bit % 8);
    [&bitcode[..bit / 8], &patched.to_le_bytes(), &bitcode[bit / 8 + 8..]].concat()
}

#[test]
fn text_as_windows_saves_it_reads_the_same() {
    let text = format!("\u{feff}{}", DIAMOND.replace('\n', "\r\n"));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new().with("utf8.ll", text).with("utf16.ll", utf16);
    folder.run("run utf8.ll").success().stdout(contains(PHI));
    folder.run("run utf16.ll").success().stdout(contains(PHI));
}

#[test]
fn compare_gives_three_verdicts() {
    let folder = Folder::new().with("both.ll", format!("{DIAMOND}{ESCAPE}"));
    let tally = |[a, b, c]: [u8; 3]| {
        contains(format!(
            "both.ll: {a} identical, {b} the same up to names and phi order, {c} different"
        ))
    };
    folder.run("compare both.ll").success().stdout(tally([2, 0, 0]));
    folder.run("compare both.ll --passes mem2reg-rs,instnamer").success().stdout(tally([1, 1, 0]));
    let diff = contains("both.ll: @f: different").and(contains(format!("\n-  {PHI}")));
    folder.run("compare both.ll --passes no-op-module").code(1).stdout(tally([1, 0, 1]).and(diff));
}

#[test]
fn compare_searches_folders_and_goes_on_past_a_bad_file() {
    let folder =
        Folder::new().with("deep/er/g.ll", ESCAPE).with("deep/notes.txt", "").with("empty/x", "");
    folder.run("compare .").success().stdout(contains("2 files: 2 identical"));
    folder.run("compare empty").code(2).stderr(contains("empty: holds no .ll or .bc file"));
    let folder = folder.with("a.ll", "oops");
    folder
        .run("compare .")
        .code(2)
        .stdout(contains("2 files: 2 identical"))
        .stderr(contains("a.ll:1:1"));
}

#[test]
fn bench_prints_a_table_or_json() {
    let folder = Folder::new().with("a\"b.ll", ESCAPE);
    let row = predicate::str::is_match(r"(?m)^f\.ll +[0-9.]+ +[0-9.]+ +[0-9.]+x$").unwrap();
    folder.run("bench f.ll --runs 2").success().stdout(row.and(contains("geometric mean")));

    let output = folder.run("bench a\"b.ll --json").success().get_output().stdout.clone();
    let results: serde_json::Value = serde_json::from_slice(&output).unwrap();
    assert_eq!(results["files"][0]["file"], "a\"b.ll");
    let [stock, ours, speedup] =
        ["stock_ms", "ours_ms", "speedup"].map(|key| results["files"][0][key].as_f64().unwrap());
    assert!((speedup * ours / stock - 1.0).abs() < 1e-9);
    assert!((results["geometric_mean"].as_f64().unwrap() / speedup - 1.0).abs() < 1e-9);
}

#[test]
fn explain_reports_by_function() {
    let expected = "f
  promoted 1 slot (0 dead, 0 single store, 0 single block, 1 general) with 1 phi

g
  g.c:4:7: 'count' stays in memory: its address is passed to 'take' (call at line 4)

1 variable stays in memory.
";
    let folder = Folder::new().with("both.ll", format!("{DIAMOND}{ESCAPE}"));
    folder.run("explain both.ll").success().stdout(expected).stderr("");
}

#[test]
fn every_command_tells_of_optnone_functions() {
    let folder = Folder::new().with("O0.ll", DIAMOND.replace(") {", ") noinline optnone {"));
    for command in ["run", "compare", "bench", "explain"] {
        let note =
            contains("skipped 1 function that is optnone").and(contains("-disable-O0-optnone"));
        folder.run(&format!("{command} O0.ll")).success().stderr(note);
    }
    folder
        .run("explain O0.ll --passes mem2reg-rs<force>")
        .success()
        .stdout(contains("promoted 1"))
        .stderr("");
}

#[test]
fn explain_sums_up_only_for_mem2reg() {
    let chain = "define void @f() {\nbr label %next\nnext:\nret void\n}\n";
    let explained = Folder::new().with("f.ll", chain).run("explain f.ll --passes merge-blocks-rs");
    explained.success().stdout("f\n  merged away 1 block and folded 0 phis\n\n");
}

const WAITS: &str = "declare void @io_wait()
define i8 @small(i8 %a) {
  call void @io_wait()
  ret i8 %a
}
define i64 @large(i64 %b) {
  %x = alloca i64
  store i64 %b, ptr %x
  call i8 @small(i8 0)
  %v = load i64, ptr %x
  ret i64 %v
}
";

#[test]
fn contexts_are_ranked() {
    let folder = Folder::new().with("w.ll", WAITS);
    folder.run("contexts w.ll").success().stdout(contains("No call can suspend"));
    folder.run("contexts w.ll --suspend io_* --top 1 --passes mem2reg-rs").success().stdout(
        "1. @large: call @small in %0: 8 bytes
    why: @small calls @io_wait, which matches a pattern
    live %b: i64, 8 bytes

2 sites in all.
",
    );
    let json = folder.run("contexts w.ll --all-calls --json").success();
    let report: serde_json::Value = serde_json::from_slice(&json.get_output().stdout).unwrap();
    assert_eq!(report["functions"][1]["sites"][0]["slots"][0]["name"], "%x");
    folder.run("contexts w.ll --suspend [").code(2).stderr(contains("'[' is no glob"));
}

#[test]
fn a_pass_that_fails_is_an_error() {
    let failed = Folder::new().run("run f.ll --passes async-context-rs<json=no/such> -o out.ll");
    failed.code(2).stderr(contains("f.ll: async-context-rs: cannot write to no/such"));
}
