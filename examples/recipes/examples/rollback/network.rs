//! A bad network inside one machine: UDP on 127.0.0.1, with packets lost, held back and so put out of order.
//! A real game gives ggrs its own `UdpNonBlockingSocket` in place of this.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use anyhow::Result;
use ggrs::{Message, NonBlockingSocket};

/// One packet in so many is lost.
const LOST_ONE_IN: u32 = 8;
/// The rest take this many frames, and up to so many more.
const DELAY: u32 = 3;
const JITTER: u32 = 3;

pub(crate) struct BadSocket {
    socket: UdpSocket,
    pub(crate) other: SocketAddr,
    /// The state of a linear congruential generator, with the constants of Numerical Recipes.
    chance: u32,
    /// Packets that are held back, each with the frames that it has yet to wait.
    held: Vec<(u32, Vec<u8>)>,
}

impl BadSocket {
    /// Two sockets on ports that the system picks, which hear only each other.
    pub(crate) fn pair(seed: u32) -> Result<[Self; 2]> {
        let first = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        let second = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        let addresses = [first.local_addr()?, second.local_addr()?];
        Ok([Self::new(first, addresses[1], seed)?, Self::new(second, addresses[0], !seed)?])
    }

    fn new(socket: UdpSocket, other: SocketAddr, chance: u32) -> Result<Self> {
        socket.connect(other)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, other, chance, held: Vec::new() })
    }

    fn roll(&mut self, sides: u32) -> u32 {
        self.chance = self.chance.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        // Its low bits repeat soon.
        (self.chance >> 16) % sides
    }
}

impl NonBlockingSocket<SocketAddr> for BadSocket {
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        if self.roll(LOST_ONE_IN) != 0 {
            let wait = DELAY + self.roll(JITTER + 1);
            self.held.push((wait, postcard::to_allocvec(message).expect("a message is plain data")));
        }
    }

    /// ggrs calls this once a frame. Counting the calls, and not seconds, gives the same delay on a busy machine.
    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.held.iter_mut().for_each(|(wait, _)| *wait -= 1);
        for (_, packet) in self.held.extract_if(.., |(wait, _)| *wait == 0) {
            // A packet that the system refuses is one more that is lost.
            _ = self.socket.send(&packet);
        }

        let mut messages = Vec::new();
        let mut packet = [0; 4096];
        while let Ok(length) = self.socket.recv(&mut packet) {
            messages.extend(postcard::from_bytes(&packet[..length]).map(|message| (self.other, message)));
        }
        messages
    }
}
