//! Builds the user's model and calibration into the image.

// What `standoff bake --rust` writes is written here, so that its sizes are those of the core that is linked.
#[path = "../../src/embed/mod.rs"]
#[allow(dead_code)]
mod embed;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use standoff::model::Model;
use standoff_bridge::{Servo, lerobot};

use crate::embed::Embedded;

const USAGE: &str = "set STANDOFF_MODEL to the output of standoff bake, and LEROBOT_CALIBRATION to the arm's JSON file";

fn main() -> Result<()> {
    let mut layout = fs::read_to_string("stm32f405.x")?;
    let (arm, servos) = match (input("STANDOFF_MODEL"), input("LEROBOT_CALIBRATION")) {
        (Some(model), Some(calibration)) => read(&model, &calibration)?,
        // Editors and clippy can check the code without an arm, but it must not link.
        _ => {
            layout += &format!("ASSERT(0, \"{USAGE}\");");
            (Embedded::default().rust(), Vec::new())
        }
    };
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("arm.rs"), arm)?;
    fs::write(out.join("servos.rs"), format!("{servos:?}"))?;
    fs::write(out.join("crystal.rs"), format!("{:?}", crystal_mhz()?))?;
    fs::write(out.join("memory.x"), layout)?;
    println!("cargo::rerun-if-changed=stm32f405.x");
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-Tdefmt.x");
    Ok(())
}

fn crystal_mhz() -> Result<Option<u32>> {
    println!("cargo::rerun-if-env-changed=CRYSTAL_MHZ");
    let Some(given) = env::var_os("CRYSTAL_MHZ") else { return Ok(None) };
    let mhz = given.to_str().and_then(|text| text.trim().parse().ok()).filter(|mhz| (4..=26).contains(mhz));
    mhz.map(Some)
        .with_context(|| format!("CRYSTAL_MHZ is {given:?}; it must be a whole number from 4 to 26, such as 8"))
}

fn input(variable: &str) -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed={variable}");
    let path = PathBuf::from(env::var_os(variable)?);
    println!("cargo::rerun-if-changed={}", path.display());
    Some(path)
}

fn read(model_path: &Path, calibration: &Path) -> Result<(String, Vec<Servo>)> {
    let blob = fs::read(model_path).with_context(|| model_path.display().to_string())?;
    let model = Model::from_bytes(&blob).with_context(|| model_path.display().to_string())?;
    let json = fs::read_to_string(calibration).with_context(|| calibration.display().to_string())?;
    let servos = lerobot::read(&json, &model).with_context(|| calibration.display().to_string())?;
    Ok((Embedded::of(&blob)?.rust(), servos))
}
