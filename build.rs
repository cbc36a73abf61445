//! Lists the art, so that the binary carries it and runs from any folder.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets/art");
    let mut entries = Vec::new();
    for file in fs::read_dir("assets/art")? {
        let name = format!("art/{}", file?.file_name().display());
        if name.ends_with(".svg") {
            entries
                .push(format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/assets/{name}\"))),"));
        }
    }
    entries.sort();
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("art.rs"), format!("&[{}]", entries.join("\n")))
}
