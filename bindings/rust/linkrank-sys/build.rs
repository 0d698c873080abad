//! Finds the installed library through pkg-config.

use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn library_folder() -> Result<String, String> {
    let version = env!("CARGO_PKG_VERSION");
    let answer = Command::new(env::var_os("PKG_CONFIG").unwrap_or("pkg-config".into()))
        .args(["--print-errors", "--variable=libdir", "linkrank", ">=", version])
        .output()
        .map_err(|error| format!("pkg-config is needed to find linkrank: {error}"))?;
    if !answer.status.success() {
        return Err(format!(
            "linkrank {version} was not found; set PKG_CONFIG_PATH to its lib/pkgconfig folder.\n{}",
            String::from_utf8_lossy(&answer.stderr)
        ));
    }
    // pkg-config escapes spaces for a shell.
    Ok(String::from_utf8_lossy(&answer.stdout).trim().replace("\\ ", " "))
}

/// `cargo run` shows the loader only those search paths that lie in its own target folder.
fn linked_into_target(folder: &str) -> String {
    let inside = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    for name in ["liblinkrank.so", "liblinkrank.so.1"] {
        let _ = fs::remove_file(inside.join(name));
        symlink(format!("{folder}/{name}"), inside.join(name)).expect("OUT_DIR is writable");
    }
    inside.display().to_string()
}

fn main() {
    for variable in ["PKG_CONFIG", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let folder = match library_folder() {
        Ok(folder) => folder,
        // Docs and checks need no library. A build fails in this crate, so Cargo shows the warning.
        Err(cause) => {
            cause.lines().for_each(|line| println!("cargo::warning={line}"));
            println!("cargo::rerun-if-changed=look-again"); // no such file, so the next build does
            println!("cargo::rustc-link-lib=static=linkrank");
            return;
        }
    };
    let shared = env::var_os("CARGO_FEATURE_SHARED").is_some();
    let (kind, extension) = if shared { ("dylib", "so") } else { ("static", "a") };
    println!("cargo::rerun-if-changed={folder}/liblinkrank.{extension}");
    let searched = if shared { linked_into_target(&folder) } else { folder };
    println!("cargo::rustc-link-search=native={searched}");
    println!("cargo::rustc-link-lib={kind}=linkrank");
}
