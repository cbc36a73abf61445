//! What lies beside an autosave: the one that it replaced, its lock, and its picture. Also deleting a save.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use super::{FileError, Playable, SaveWriter, Shelf, pictures};

const EARLIER: &str = "earlier";
const LOCK: &str = "lock";

/// The autosave that this one replaced, which is offered if this one is ever damaged.
#[must_use]
pub fn earlier_autosave(autosave: &Path) -> PathBuf {
    autosave.with_extension(EARLIER)
}

/// A save is replaced by a new file, so a link keeps the old one at no cost. Without it the game is saved all the same.
pub(super) fn keep_the_last(autosave: &Path) {
    fs::remove_file(earlier_autosave(autosave)).ok();
    fs::hard_link(autosave, earlier_autosave(autosave)).ok();
}

/// Keeps another copy of Hexmarch from writing the same autosave. It ends with the process, however that does.
pub struct Claim(PathBuf, #[expect(dead_code, reason = "holds the lock")] File);

impl Claim {
    /// Fails only if another game has the autosave. Where no file can be made, saving will say so.
    pub fn on(autosave: &Path) -> Result<Option<Self>, TryLockError> {
        let path = autosave.with_extension(LOCK);
        let made = autosave.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
        let Ok(file) = made else { return Ok(None) };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
            _ => Ok(Some(Self(path, file))),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

impl Shelf {
    /// Moves a save to the system's trash.
    pub fn delete(&self, save: &Path) -> Result<(), FileError> {
        self.delete_by(save, |path| trash::delete(path).map_err(|cause| cause.to_string()))
    }

    /// As [`Shelf::delete`], with another way to the trash.
    pub fn delete_by(&self, save: &Path, to_trash: impl Fn(&Path) -> Result<(), String>) -> Result<(), FileError> {
        let discard = |path: &Path| {
            to_trash(path)
                .map_err(|cause| FileError::new(path.display(), format!("cannot be moved to the trash: {cause}")))
        };
        if !self.is_autosave(save) {
            return discard(save);
        }
        let claim = Claim::on(save)
            .map_err(|_| FileError::new("This save", "its game is being played: close it before you delete it"))?;
        let has_an_earlier = earlier_autosave(save).exists();
        let is_sound = embed_the_picture(save)?;
        // Beside a damaged autosave, the earlier one is the only good copy, so it must be in the trash too.
        let keeps_the_earlier = has_an_earlier && !is_sound;
        if keeps_the_earlier {
            embed_the_picture(&earlier_autosave(save))?;
            discard(&earlier_autosave(save))?;
        }
        discard(save)?;
        fs::remove_file(earlier_autosave(save)).ok();
        drop(claim);
        self.tidy();
        Ok(())
    }

    /// Removes the pictures and the lock files that no save refers to. What cannot be removed is left.
    pub fn tidy(&self) {
        let Ok(entries) = fs::read_dir(self.autosaves()) else { return };
        let files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        for lock in files.iter().filter(|path| path.extension().is_some_and(|ending| ending == LOCK)) {
            let autosave = lock.with_extension("ron");
            if !autosave.exists() {
                // A claim removes its file as it ends, and cannot be had while a new game holds it.
                drop(Claim::on(&autosave));
            }
        }
        pictures::remove_unused(&self.autosaves(), &["ron", EARLIER]);
    }
}

/// Makes an autosave whole in itself, so that it opens if it is taken out of the trash. Gives whether it can be read.
fn embed_the_picture(autosave: &Path) -> Result<bool, FileError> {
    let Ok(Playable::Save(game)) = Playable::open(autosave) else { return Ok(false) };
    if game.level().map().backdrop.is_some() {
        SaveWriter::default().write(&game.record(), autosave)?;
    }
    Ok(true)
}
