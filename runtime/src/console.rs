//! On Windows a program has its own console or none. These let it use the terminal that started it.
#![allow(unsafe_code)]

/// For a program built with no console, so that what it prints is seen. Output that is redirected stays so.
pub fn attach_to_parent() {
    #[cfg(windows)]
    // SAFETY: it takes no pointer, and fails harmlessly where there is no console.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

/// Closes the console that a double click opened for this program alone.
pub fn close_if_unshared() {
    #[cfg(windows)]
    // SAFETY: the list has room for the two ids that are asked for, and the mode is a local.
    unsafe {
        use windows_sys::Win32::System::Console::{
            FreeConsole, GetConsoleMode, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
            STD_OUTPUT_HANDLE, SetStdHandle,
        };
        if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) != 1 {
            return;
        }
        // Windows would keep the closed handles, and could give their numbers to files that messages then land in.
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            if GetConsoleMode(GetStdHandle(stream), &mut 0) != 0 {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
        FreeConsole();
    }
}
