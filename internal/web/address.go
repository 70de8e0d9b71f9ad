package web

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

const loopback = "127.0.0.1"

// An AddressError says that an address is written wrongly, as opposed to being taken or forbidden.
type AddressError string

func (e AddressError) Error() string { return string(e) }

// splitAddress reads Options.Address.
func splitAddress(address string) (host, port string, err error) {
	address = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(address), "http://"), "/")
	ip, notIP := netip.ParseAddr(strings.Trim(address, "[]"))
	switch {
	case strings.Trim(address, "0123456789") == "":
		host, port = loopback, cmp.Or(address, "0")
	case notIP == nil:
		host, port = ip.String(), "0"
	case !strings.Contains(address, ":"):
		host, port = address, "0"
	default:
		host, port, err = net.SplitHostPort(address)
	}
	if err != nil || !isPort(port) || strings.ContainsAny(host, "/ ") {
		return "", "", AddressError(fmt.Sprintf("--listen: %q is not an address such as 8080, :8080 or 192.168.1.20:8080", address))
	}
	return host, port, nil
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}

// parsePublic reads Options.Public, and spells it as a browser spells an origin.
func parsePublic(address string) (*url.URL, error) {
	text := strings.TrimSpace(address)
	if text == "" {
		return nil, nil
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil ||
		u.RawQuery+u.Fragment != "" || !isPort(cmp.Or(u.Port(), "0")) {
		return nil, AddressError(fmt.Sprintf("--public: %q is not an address such as 203.0.113.5:8080 or https://golf.example.org/", address))
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	host := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(u.Host), defaultPort), ":")
	// The page's own addresses are relative, so its path must end as a folder's does.
	return &url.URL{Scheme: u.Scheme, Host: host, Path: strings.TrimSuffix(u.Path, "/") + "/"}, nil
}

func (s *Server) bound() netip.AddrPort {
	at := s.listener.Addr().(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}

// Loopback reports whether the server listens for this machine alone.
func (s *Server) Loopback() bool { return s.bound().Addr().IsLoopback() }

// LocalLink returns the page's address for a browser on this machine.
func (s *Server) LocalLink(key Key) string {
	return s.linkAt(netip.MustParseAddr(loopback), key)
}

// Link returns the page's address for sharing: the public one, or else this machine's on its network.
func (s *Server) Link(key Key) string {
	if s.public != nil {
		return withKey(*s.public, key)
	}
	return s.linkAt(networkAddress(), key)
}

// linkAt returns a link to the bound address, or to ip if the server listens on every interface.
func (s *Server) linkAt(ip netip.Addr, key Key) string {
	at := s.bound()
	if at.Addr().IsUnspecified() {
		at = netip.AddrPortFrom(ip, at.Port())
	}
	return withKey(url.URL{Scheme: "http", Host: at.String(), Path: "/"}, key)
}

func withKey(u url.URL, key Key) string {
	u.RawQuery = url.Values{keyParameter: {string(key)}}.Encode()
	return u.String()
}

// networkAddress returns the address by which others most likely reach this machine.
func networkAddress() netip.Addr {
	best, bestRank := netip.MustParseAddr(loopback), 0
	interfaces, _ := net.Interfaces() // on an error, fall back to loopback
	for _, iface := range interfaces {
		addresses, err := iface.Addrs()
		if err != nil || iface.Flags&net.FlagRunning == 0 {
			continue
		}
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				if rank := addressRank(iface.Name, prefix.Addr()); rank > bestRank {
					best, bestRank = prefix.Addr(), rank
				}
			}
		}
	}
	return best
}

// addressRank prefers a real network to one of containers or tunnels, and then the short addresses
// of IPv4. It is 0 for an address that no one else can reach.
func addressRank(iface string, ip netip.Addr) int {
	if !ip.IsGlobalUnicast() {
		return 0
	}
	rank := 3
	if ip.Is4() {
		rank++
	}
	for _, virtual := range []string{"docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "lx", "tun", "utun"} {
		if strings.HasPrefix(strings.ToLower(iface), virtual) {
			return rank - 2
		}
	}
	return rank
}
