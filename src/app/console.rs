//! On Windows the program is a console one, so that its commands print and a shell waits for them.

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// A double-click opens a console for the game alone, and closing that would end the game. A shell's is kept.
pub(super) fn let_go_of_our_own() {
    let mut processes = [0; 2];
    // SAFETY: the pointer and the length are those of one array, which outlives the call.
    let sharing = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    if sharing == 1 {
        // SAFETY: it takes no arguments, and printing with no console is ignored.
        unsafe { FreeConsole() };
    }
}
