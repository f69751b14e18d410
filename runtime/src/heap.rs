//! Has glibc return freed memory to the system. Other allocators do so unasked.

/// Left alone, glibc comes to keep whatever decoding a sky or a picture once needed.
pub(crate) fn give_back_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, and no other thread has started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        // Setting one fixes the other at a size that a software renderer would cross in every frame.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 16 << 20);
    }
}

pub(crate) fn give_back_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, and locks what it touches.
    unsafe {
        libc::malloc_trim(0);
    }
}
