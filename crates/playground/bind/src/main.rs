//! Writes the JavaScript that loads each module: `bind OUT_FOLDER MODULE.wasm...`
//!
//! The `wasm-bindgen` program does the same, but must be installed in exactly the library's version.
//! This is in the same lock file, and builds far sooner.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let out = arguments.next().ok_or("usage: bind OUT_FOLDER MODULE.wasm...")?;
    for module in arguments {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).web(true)?.omit_default_module_path(false);
        bindgen.remove_name_section(true).generate(&out)?;
    }
    Ok(())
}
