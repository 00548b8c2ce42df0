package wire

import (
	"errors"
	"testing"
)

// The guard is asked about each address. Nothing is dialled.
func TestR12_GuardJudgesAddresses(t *testing.T) {
	for address, public := range map[string]bool{
		"127.0.0.1:80": false, "0.0.0.0:80": false, "10.0.0.1:80": false, "172.16.0.1:443": false, "192.168.1.1:80": false,
		"169.254.1.1:80": false, "100.64.0.1:80": false, "198.18.0.1:80": false, "224.0.0.1:80": false, "255.255.255.255:80": false,
		"[::1]:80": false, "[::]:80": false, "[fe80::1%eth0]:80": false, "[fd00::1]:80": false, "[::ffff:10.0.0.1]:80": false,
		"[64:ff9b::a00:1]:80": false, "[2002:a00:1::]:80": false,
		"93.184.215.14:443": true, "93.184.215.14:8080": true, "[2606:2800::1]:443": true, "[::ffff:93.184.215.14]:80": true,
	} {
		err := control("tcp", address, nil)
		if _, refused := errors.AsType[*RefusedError](err); refused == public || (err == nil) != public {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestGuardIsOnTheDialerUnlessPrivateIsAllowed(t *testing.T) {
	if d := newDialer(Config{MaxConns: 2}, nil); d.Control == nil || d.Control("tcp4", "10.0.0.1:80", nil) == nil {
		t.Error("the default dialer has no guard")
	}
	if newDialer(Config{MaxConns: 2, AllowPrivate: true}, nil).Control != nil {
		t.Error("AllowPrivate left the guard on")
	}
	if newNetwork(Config{MaxConns: 2}).Proxy != nil {
		t.Error("a proxy from the environment would blind the guard")
	}
}
