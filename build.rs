//! Gathers the art and the fonts, so that the binary carries them and runs from any folder.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    list_the_art(Path::new(&folder))?;
    copy_the_serif_faces(Path::new(&folder))?;
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        give_the_exe_its_icon()?;
    }
    Ok(())
}

fn give_the_exe_its_icon() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets/hexmarch.ico");
    println!("cargo::rerun-if-changed=assets/hexmarch.manifest");
    winresource::WindowsResource::new()
        .set_icon("assets/hexmarch.ico")
        .set_manifest(&fs::read_to_string("assets/hexmarch.manifest")?)
        .compile()
}

fn list_the_art(folder: &Path) -> io::Result<()> {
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
    fs::write(folder.join("art.rs"), format!("&[{}]", entries.join("\n")))
}

/// Linking their crate would bring in all its other fonts, which have other licences.
fn copy_the_serif_faces(folder: &Path) -> io::Result<()> {
    // Libertinus Serif comes first, as regular, bold and italic.
    for (name, face) in ["serif-bold.otf", "serif-italic.otf"].into_iter().zip(typst_assets::fonts().skip(1)) {
        fs::write(folder.join(name), face)?;
    }
    Ok(())
}
