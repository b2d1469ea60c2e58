//! The memory of the agents in the `decisions` suite. It is a program of its own, since an allocator
//! that counts would slow the peer there, which allocates as it ticks.

use std::io::{self, Write};

use benches::crowd::{AGENTS, Crowd, Ours, Peer};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// The bytes for each agent after 100 ticks, its own eight bytes of world included.
fn bytes<C: Crowd>(with_memory: bool) -> usize {
    let before = ALLOCATOR.current_usage();
    let mut crowd = C::new(with_memory);
    (0..100).for_each(|_| _ = crowd.tick());
    (ALLOCATOR.current_usage() - before) / AGENTS
}

fn main() -> io::Result<()> {
    for (name, with_memory) in [("reactive", false), ("with memory", true)] {
        let ours = bytes::<Ours>(with_memory);
        let peer = bytes::<Peer>(with_memory);
        writeln!(io::stdout(), "decisions/{name}: {ours} bytes an agent, and bonsai-bt {peer}")?;
    }
    Ok(())
}
