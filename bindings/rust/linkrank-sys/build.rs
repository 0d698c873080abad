//! Finds the installed library through pkg-config.

use std::env;
use std::process::Command;

fn main() {
    for variable in ["PKG_CONFIG", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let version = env!("CARGO_PKG_VERSION");
    let answer = Command::new(env::var_os("PKG_CONFIG").unwrap_or("pkg-config".into()))
        .args(["--print-errors", "--variable=libdir", "linkrank", ">=", version])
        .output()
        .expect("pkg-config is needed to find linkrank");
    assert!(
        answer.status.success(),
        "linkrank {version} was not found; set PKG_CONFIG_PATH to its lib/pkgconfig folder.\n{}",
        String::from_utf8_lossy(&answer.stderr)
    );
    // pkg-config escapes spaces for a shell.
    let folder = String::from_utf8_lossy(&answer.stdout).trim().replace("\\ ", " ");

    let shared = env::var_os("CARGO_FEATURE_SHARED").is_some();
    let (kind, extension) = if shared { ("dylib", "so") } else { ("static", "a") };
    println!("cargo::rerun-if-changed={folder}/liblinkrank.{extension}");
    println!("cargo::rustc-link-search=native={folder}");
    println!("cargo::rustc-link-lib={kind}=linkrank");
}
