//! Putting a bundle in the folder whole, and clearing up after a writer that was killed.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use priors_core::Digest;

const UNFINISHED: &str = ".tmp";
const START_OF_A_BUNDLE: &[u8] = br#"{"format":"priors-bundle/"#;

/// The bundle gets its name only once it is whole on disk.
pub fn store(folder: &Path, bundle: &str) -> anyhow::Result<()> {
    let mut builder = tempfile::Builder::new();
    // The folder is shared, so the user's umask decides who reads this.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(UNFINISHED).tempfile_in(folder)?;
    // It tells others that this file is in use. Where there are no locks, nobody removes any.
    file.as_file().lock().ok();
    file.write_all(bundle.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(folder.join(format!("{}.json", Digest::of(bundle))))?;
    Ok(())
}

/// What a killed writer left holds the journal's text, and no erasure would reach it.
pub fn remove_if_abandoned(path: &Path) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with(UNFINISHED) && path.is_file() && is_abandoned_bundle(path).unwrap_or(false)
    {
        // The folder may be read-only here, or another reader may have been quicker.
        fs::remove_file(path).ok();
    }
}

fn is_abandoned_bundle(path: &Path) -> io::Result<bool> {
    let mut file = fs::File::open(path)?;
    let mut start = [0; START_OF_A_BUNDLE.len()];
    file.read_exact(&mut start)?;
    Ok(start == START_OF_A_BUNDLE && file.try_lock().is_ok())
}
