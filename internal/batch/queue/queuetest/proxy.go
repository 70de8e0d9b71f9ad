package queuetest

import (
	"net"
	"time"
)

// A Line describes a poor connection.
type Line struct {
	// Rate is the bytes a second in each direction, or 0 for no limit.
	Rate int
	// BreakAfter, unless it is 0, cuts each connection once it has carried that many bytes in one direction.
	BreakAfter int
}

// Behind returns the URL of a proxy that reaches the server over a line.
func (s *Server) Behind(line Line) string {
	s.t.Helper()
	listener, address := listen(s.t), s.running.Addr().String()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", address); err != nil {
				_ = client.Close()
			} else {
				go line.carry(server, client)
				go line.carry(client, server)
			}
		}
	}()
	return "nats://" + listener.Addr().String()
}

func (l Line) carry(to, from net.Conn) {
	defer func() { _, _ = to.Close(), from.Close() }()
	buffer := make([]byte, 8<<10)
	for carried, due := 0, time.Now(); l.BreakAfter == 0 || carried < l.BreakAfter; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		if carried += n; l.Rate > 0 {
			const catchUp = 10 * time.Millisecond // makes up for sleeps that overrun
			if earliest := time.Now().Add(-catchUp); due.Before(earliest) {
				due = earliest
			}
			due = due.Add(time.Duration(n) * time.Second / time.Duration(l.Rate))
			time.Sleep(time.Until(due))
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
