fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Windows gives the main thread 1 MiB of stack. The limits on nesting in scripts and data
    // files are tested with more.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
