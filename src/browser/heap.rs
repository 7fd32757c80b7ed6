//! WebAssembly's allocator grows its memory in small steps, and each step is slow.

/// Grows it in one step, for about this many bytes that are on their way.
pub fn make_room(bytes: usize) {
    let mut room = Vec::<u8>::new();
    // Without the room, it only grows slowly.
    let _ = room.try_reserve_exact(bytes);
    std::hint::black_box(room);
}
