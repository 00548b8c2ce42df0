package redisstore_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/cache/storetest"
	"github.com/politefetch/politefetch/internal/redistest"
)

// patience is how long a test waits for what has to happen, on a machine that may be very busy.
const patience = 3 * time.Minute

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func connect(tb testing.TB, server *redistest.Server) *redis.Client {
	return closing(tb, redis.NewClient(&redis.Options{Addr: server.Addr, ReadTimeout: patience}))
}

func closing[C redis.UniversalClient](tb testing.TB, client C) C {
	tb.Cleanup(func() { _ = client.Close() })
	return client
}

func newStore(tb testing.TB, client redis.UniversalClient, c redisstore.Config) *redisstore.Store {
	c.Timeout = patience
	s, err := redisstore.New(client, c)
	must(tb, err)
	tb.Cleanup(func() { must(tb, s.Close()) })
	return s
}

// eventually waits until try succeeds.
func eventually(tb testing.TB, try func() error) {
	tb.Helper()
	for end := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if err := try(); err == nil || time.Now().After(end) {
			must(tb, err)
			return
		}
	}
}

// takeTurn reads a record and writes it.
func takeTurn(ctx context.Context, s *redisstore.Store, key string) error {
	prev, _, err := s.Load(ctx, key)
	if err != nil {
		return err
	}
	swapped, err := s.CompareAndSwap(ctx, key, prev, []byte("turn"), time.Hour)
	if err == nil && !swapped {
		err = errors.New("not swapped")
	}
	return err
}

func wantRecord(t *testing.T, s *redisstore.Store, key, want string) {
	t.Helper()
	if got, _, err := s.Load(t.Context(), key); err != nil || string(got) != want {
		t.Fatalf("record %s is %q, %v; want %q", key, got, err, want)
	}
}

func TestAcceptance(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "--maxmemory", "16mb")
	must(t, storetest.TestStore(t.Context(), newStore(t, connect(t, server), redisstore.Config{})))
}

func TestAcceptanceThroughSentinel(t *testing.T) {
	t.Parallel()
	host, port, _ := net.SplitHostPort(redistest.Start(t).Addr)
	sentinel := redistest.Start(t, "--sentinel", "monitor", "bot", host, port, "1")
	client := closing(t, redis.NewFailoverClient(&redis.FailoverOptions{MasterName: "bot", SentinelAddrs: []string{sentinel.Addr}, ReadTimeout: patience}))
	must(t, storetest.TestStore(t.Context(), newStore(t, client, redisstore.Config{})))
}

func TestAcceptanceOnACluster(t *testing.T) {
	t.Parallel()
	var nodes []*redis.Client
	for _, slots := range [][2]int{{0, 8191}, {8192, 16383}} {
		bus := redistest.FreePort(t)
		server := redistest.Start(t, "--cluster-enabled", "yes", "--cluster-port", bus, "--maxmemory", "12mb")
		node := connect(t, server)
		must(t, node.ClusterAddSlotsRange(t.Context(), slots[0], slots[1]).Err())
		if nodes = append(nodes, node); len(nodes) > 1 {
			host, port, _ := net.SplitHostPort(server.Addr)
			must(t, nodes[0].Do(t.Context(), "cluster", "meet", host, port, bus).Err())
		}
	}
	for _, node := range nodes {
		eventually(t, func() error {
			if info := node.ClusterInfo(t.Context()).Val(); !strings.Contains(info, "cluster_state:ok") {
				return errors.New(info)
			}
			return nil
		})
	}
	client := closing(t, redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{nodes[0].Options().Addr}, ReadTimeout: patience}))
	s := newStore(t, client, redisstore.Config{})
	must(t, storetest.TestStore(t.Context(), s))
	fill(t, s, 300)

	must(t, nodes[1].ConfigSet(t.Context(), "maxmemory-policy", "allkeys-lru").Err())
	if err := takeTurn(t.Context(), newStore(t, client, redisstore.Config{}), "host"); !errors.Is(err, redisstore.ErrEvicts) {
		t.Errorf("with one node that evicts: %v", err)
	}
}

// fill writes n pages of 100 KB that want to stay for a year, and sees that each is there at first.
func fill(t *testing.T, s *redisstore.Store, n int) {
	t.Helper()
	for i := range n {
		key := fmt.Sprint("filler", i)
		must(t, s.Set(t.Context(), key, make([]byte, 100_000), 365*24*time.Hour))
		if got, err := s.Get(t.Context(), key); got == nil {
			t.Fatalf("page %d was not stored: %v", i, err)
		}
	}
}

func TestPagesMakeRoomForEachOtherAndNeverShutTheGate(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		maxmemory string
		config    redisstore.Config
	}{
		"maxmemory": {"16mb", redisstore.Config{}},
		"MaxBytes":  {"0", redisstore.Config{MaxBytes: 12 << 20, Prefix: "[odd*]"}},
	} {
		client := connect(t, redistest.Start(t, "--maxmemory", c.maxmemory))
		s := newStore(t, client, c.config)
		must(t, client.Set(t.Context(), "another program's", make([]byte, 200_000), time.Hour).Err())
		must(t, takeTurn(t.Context(), s, "host"))
		must(t, s.Set(t.Context(), "robots", []byte("Disallow: /"), 24*time.Hour))
		fill(t, s, 400)

		wantRecord(t, s, "host", "turn")
		must(t, takeTurn(t.Context(), s, "another host"))
		robots, _ := s.Get(t.Context(), "robots")
		if n := client.DBSize(t.Context()).Val(); robots == nil || n < 50 || n > 125 || client.Exists(t.Context(), "another program's").Val() != 1 {
			t.Errorf("%s: %d keys are left, robots.txt is %q, or another's key is gone", name, n, robots)
		}
	}
}

func TestGateWorksOnAServerThatOthersHaveFilled(t *testing.T) {
	t.Parallel()
	client := connect(t, redistest.Start(t))
	s := newStore(t, client, redisstore.Config{})
	must(t, s.Set(t.Context(), "page", []byte("old"), time.Hour))
	must(t, client.Set(t.Context(), "ballast", make([]byte, 8<<20), 0).Err())
	must(t, client.ConfigSet(t.Context(), "maxmemory", "6mb").Err())

	must(t, takeTurn(t.Context(), s, "host"))
	err := s.Set(t.Context(), "page", []byte("new"), time.Hour)
	if got, _ := s.Get(t.Context(), "page"); got != nil || err == nil || !strings.Contains(err.Error(), "full") {
		t.Errorf("the page is %q, err = %v", got, err)
	}
	must(t, client.Del(t.Context(), "ballast").Err())
	eventually(t, func() error { return s.Set(t.Context(), "page", []byte("new"), time.Hour) })
}

func TestServerThatEvictsIsRefusedUntilItIsFixed(t *testing.T) {
	t.Parallel()
	client := connect(t, redistest.Start(t, "--maxmemory", "100mb"))
	var s *redisstore.Store
	for _, policy := range []string{"allkeys-lru", "volatile-ttl"} {
		must(t, client.ConfigSet(t.Context(), "maxmemory-policy", policy).Err())
		s = newStore(t, client, redisstore.Config{})
		for range 2 {
			err := takeTurn(t.Context(), s, "host")
			if !errors.Is(err, redisstore.ErrEvicts) || !strings.Contains(err.Error(), policy) || !strings.Contains(err.Error(), "noeviction") {
				t.Errorf("err = %v", err)
			}
		}
	}
	must(t, client.ConfigSet(t.Context(), "maxmemory-policy", "noeviction").Err())
	eventually(t, func() error { return takeTurn(t.Context(), s, "host") })

	must(t, client.Do(t.Context(), "acl", "setuser", "default", "-info").Err())
	if err := takeTurn(t.Context(), newStore(t, client, redisstore.Config{}), "host"); err == nil || !strings.Contains(err.Error(), "INFO") {
		t.Errorf("without INFO: %v", err)
	}
}

func TestCheckNamesWhatWouldShutTheGate(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"NOAUTH":      {"--requirepass", "s3cret"},
		"noeviction":  {"--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru"},
		"NOPERM":      {"--user", "default", "on", "nopass", "~*", "+@all", "-@scripting"},
		"NOREPLICAS":  {"--min-replicas-to-write", "1"},
		"read a host": {"--user", "default", "on", "nopass", "~*", "+@all", "-time"},
	} {
		s := newStore(t, connect(t, redistest.Start(t, args...)), redisstore.Config{})
		if err := s.Check(t.Context()); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, redisstore.ErrEvicts) != (want == "noeviction") {
			t.Errorf("with %q: err = %v, want %s", args, err, want)
		}
	}

	server := redistest.Start(t)
	s := newStore(t, connect(t, server), redisstore.Config{})
	must(t, s.Check(t.Context()))
	server.Kill()
	if err := s.Check(t.Context()); err == nil || !strings.Contains(err.Error(), server.Addr) {
		t.Errorf("while it is down: %v", err)
	}
}

func TestR3_PageLeavesTheServerThoughNobodyAsks(t *testing.T) {
	t.Parallel()
	client := connect(t, redistest.Start(t))
	const others = 100_000 // among so many, Redis by itself takes minutes to come upon one that has ended
	must(t, client.Eval(t.Context(), "for i = 1, ARGV[1] do redis.call('SET', i, 'x', 'EX', 3600) end return 1", nil, others).Err())
	s := newStore(t, client, redisstore.Config{})
	for i := range 20 {
		must(t, s.Set(t.Context(), fmt.Sprint("page", i), []byte("simmer"), time.Duration(1+i)*20*time.Millisecond))
	}
	must(t, s.Set(t.Context(), "page19", []byte("read again"), time.Hour))
	eventually(t, func() error {
		if n, err := client.DBSize(t.Context()).Result(); n != others+1 { // counts ended keys too
			return fmt.Errorf("%d pages are left, want 1; %w", n-others, err)
		}
		return nil
	})
}

func TestForeignValueUnderARecordsKeyIsNotNoRecord(t *testing.T) {
	t.Parallel()
	client := connect(t, redistest.Start(t))
	s := newStore(t, client, redisstore.Config{})
	must(t, client.Set(t.Context(), "politefetch:h1:empty", "", 0).Err())
	must(t, client.LPush(t.Context(), "politefetch:h1:list", "x").Err())
	for _, key := range []string{"empty", "list"} {
		wantRecord(t, s, key, "damaged")
		must(t, takeTurn(t.Context(), s, key))
	}
}

// lossyConn loses the next reply when it is told to, after the server has acted.
type lossyConn struct {
	net.Conn
	lose *atomic.Bool
}

func (c lossyConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.lose.Swap(false) {
		_ = c.Close()
		return 0, io.EOF
	}
	return n, err
}

func TestSwapWhoseReplyIsLostStillCounts(t *testing.T) {
	t.Parallel()
	var lose atomic.Bool
	s := newStore(t, closing(t, redis.NewClient(&redis.Options{
		Addr: redistest.Start(t).Addr,
		Dialer: func(_ context.Context, network, addr string) (net.Conn, error) {
			conn, err := net.Dial(network, addr)
			return lossyConn{conn, &lose}, err
		},
	})), redisstore.Config{})
	must(t, takeTurn(t.Context(), s, "host"))
	lose.Store(true)
	if swapped, err := s.CompareAndSwap(t.Context(), "host", []byte("turn"), []byte("next"), time.Hour); !swapped || lose.Load() {
		t.Errorf("swapped: %t, %v", swapped, err)
	}
}

func TestOutageIsAnErrorWithoutThePasswordAndPasses(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "--requirepass", "s3cr/t")
	s, err := redisstore.Open("redis://:s3cr%2Ft@"+server.Addr, redisstore.Config{Timeout: patience})
	must(t, err)
	defer s.Close()
	wrong, err := redisstore.Open(" :s3cr-old@"+server.Addr+"\n", redisstore.Config{Timeout: patience})
	must(t, err)
	defer wrong.Close()
	must(t, takeTurn(t.Context(), s, "host"))
	if err := takeTurn(t.Context(), wrong, "host"); err == nil || !strings.Contains(err.Error(), "WRONGPASS") || strings.Contains(err.Error(), "s3cr") {
		t.Errorf("with the wrong password: %v", err)
	}

	server.Kill()
	_, getErr := s.Get(t.Context(), "page")
	for _, err := range []error{getErr, takeTurn(t.Context(), s, "host")} {
		if err == nil || !strings.Contains(err.Error(), server.Addr) || strings.Contains(err.Error(), "s3cr") {
			t.Errorf("while it is down: %v", err)
		}
	}
	server.Restart()
	eventually(t, func() error { return takeTurn(t.Context(), s, "host") })
}

func TestBadURLIsNotQuoted(t *testing.T) {
	for _, url := range []string{
		"", "redis://", "http://:4711@127.0.0.1", "redis://:4711%@127.0.0.1", "redis://:4711/x@127.0.0.1", "redis://bot:4711#x@127.0.0.1",
		"redis://bot:4711?x@127.0.0.1", "redis://bot:x@4711#x@127.0.0.1", "redis://:4711@127.0.0.1/db", "redis://127.0.0.1?4711=x",
	} {
		if _, err := redisstore.Open(url, redisstore.Config{}); err == nil || strings.Contains(err.Error(), "4711") {
			t.Errorf("%q: err = %v", url, err)
		}
	}
}

func TestBadClient(t *testing.T) {
	for _, client := range []redis.UniversalClient{nil, closing(t, redis.NewRing(&redis.RingOptions{}))} {
		if _, err := redisstore.New(client, redisstore.Config{}); err == nil {
			t.Errorf("%T was accepted", client)
		}
	}
}
