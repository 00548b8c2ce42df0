package wire

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"

	"github.com/politefetch/politefetch/internal/trip"
)

// A RefusedError says that our own policy forbids a request, which was not sent.
type RefusedError struct {
	Why     string
	private bool
}

// ErrPrivate is matched by the guard's refusals.
var ErrPrivate = errors.New("not a public address")

func private(host string) error {
	return &RefusedError{Why: host + " is " + ErrPrivate.Error(), private: true}
}

func (e *RefusedError) Error() string { return e.Why }

// Is matches [trip.ErrOurs] and, for the guard's refusals, [ErrPrivate].
func (e *RefusedError) Is(target error) bool {
	return target == trip.ErrOurs || e.private && target == ErrPrivate
}

// Refused tells a refusal from the other failures that are ours, which may pass.
func (*RefusedError) Refused() bool { return true }

var guardian = ssrf.New(ssrf.WithAnyPort())

// CheckAddr refuses an address that is not on the public internet.
func CheckAddr(addr netip.Addr) error {
	if addr = addr.Unmap(); guardian.SafeAddr(addr.WithZone("")) != nil {
		return private(addr.String())
	}
	return nil
}

// CheckHost refuses a host that is known to be private without a look-up.
func CheckHost(host string) error {
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return private(host)
	}
	if last := host[len(host)-1]; strings.Contains(host, ":") || '0' <= last && last <= '9' {
		if addr, err := netip.ParseAddr(host); err == nil {
			return CheckAddr(addr)
		}
	}
	return nil
}

// control judges the address that is really dialled, so no DNS answer gets round it.
func control(_, address string, _ syscall.RawConn) error {
	addr, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	return CheckAddr(addr.Addr())
}

// checkName judges what a name resolves to here, for when a proxy does the dialling.
func checkName(ctx context.Context, host string) error {
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	for i := 0; i < len(addrs) && err == nil; i++ {
		err = CheckAddr(addrs[i])
	}
	return err
}
