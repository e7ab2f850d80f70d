use std::{io, net::SocketAddr, time::Duration};

use renetcode::{ClientAuthentication, ConnectToken, NETCODE_KEY_BYTES, NetcodeClient};

use crate::{
    Connection, Fault, Network, Socket,
    connection::{PROTOCOL, TIMEOUT},
    random_bytes,
    screening::is_whole,
    socket::drain,
};

const MAX_MESSAGE: usize = 4 << 20;
const MAX_PARCEL: usize = 128 << 20;

/// One attempt to connect, and the connection that comes of it. Messages can be sent at once.
pub struct Client {
    socket: Box<dyn Socket>,
    netcode: Box<NetcodeClient>,
    pub connection: Connection,
}

impl Client {
    pub fn dial(network: &dyn Network, server: SocketAddr) -> io::Result<Client> {
        // The token never expires, so the clocks of the two machines need not agree.
        let connect_token = ConnectToken::generate(
            Duration::ZERO,
            PROTOCOL,
            u32::MAX.into(),
            u64::from_le_bytes(random_bytes()),
            TIMEOUT.as_secs() as i32,
            vec![server],
            None,
            &[0; NETCODE_KEY_BYTES],
        );
        let connect_token = connect_token.map_err(io::Error::other)?;
        let netcode =
            NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token });
        Ok(Client {
            socket: network.bind_towards(server)?,
            netcode: Box::new(netcode.map_err(io::Error::other)?),
            connection: Connection::new([MAX_MESSAGE, MAX_PARCEL], None),
        })
    }

    /// Lets time pass and takes in what has arrived.
    pub fn update(&mut self, elapsed: Duration) {
        let Client { socket, netcode, connection } = self;
        connection.pass(elapsed);
        drain(&**socket, |datagram, from| {
            if from == netcode.server_addr()
                && is_whole(datagram)
                && let Some(payload) = netcode.process_packet(datagram)
            {
                connection.absorb(payload);
            }
        });
        if let Some((datagram, to)) = netcode.update(elapsed) {
            socket.send(datagram, to);
        }
        if netcode.is_disconnected() {
            let silent = netcode.time_since_last_received_packet() >= TIMEOUT;
            connection.fail(if silent { Fault::Silent } else { Fault::Closed });
        }
    }

    pub fn flush(&mut self) {
        if self.netcode.is_connected() {
            self.connection.flush(|payload| {
                if let Ok((to, datagram)) = self.netcode.generate_payload_packet(payload) {
                    self.socket.send(datagram, to);
                }
            });
        }
    }

    /// Sends what is waiting, once, and hangs up.
    pub fn close(&mut self) {
        self.flush();
        if self.netcode.is_connected()
            && let Ok((to, datagram)) = self.netcode.disconnect()
        {
            self.socket.send(datagram, to);
        }
    }
}
