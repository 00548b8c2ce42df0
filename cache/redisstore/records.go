package redisstore

import (
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"
)

// A stored record is eight bytes that name the write, then the record itself.
// Anything else under its key reads as a record that nobody understands, so that
// damage never looks like a host that is owed nothing.
const readRecord = `
local stored = redis.pcall('GET', KEYS[1])
local write, record = '', ''
if type(stored) == 'string' and #stored > 8 then
	write, record = stored:sub(1, 8), stored:sub(9)
elseif type(stored) == 'table' and not stored.err:find('WRONGTYPE') then
	return stored
elseif stored then
	record = 'damaged'
end
`

var loadScript = redis.NewScript(readRecord + `
local now = redis.call('TIME')
return {record, now[1], now[2]}
`)

// The client sends a command again when a reply is lost. The name of the write
// lets the second try see that the first one went through.
//
// Redis lets a script that has begun to write go on past maxmemory. So the DEL
// keeps the gate working when the server is full.
var swapScript = redis.NewScript(readRecord + `
local this, prev, new, ttl = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
if write == this then return 1 end
if record ~= prev then return 0 end
redis.call('DEL', KEYS[1])
if ttl == '0' then
	redis.call('SET', KEYS[1], this .. new)
else
	redis.call('SET', KEYS[1], this .. new, 'PX', ttl)
end
return 1
`)

// Load implements hostlimit.Store, in one round trip. The time is the server's.
// It fails with [ErrEvicts] while the server may evict records.
func (s *Store) Load(ctx context.Context, key string) (record []byte, now time.Time, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	if err := s.checkPolicy(ctx); err != nil {
		return nil, now, wrap(reading, err)
	}
	return s.load(ctx, key)
}

const reading = "read a host's record"

func (s *Store) load(ctx context.Context, key string) (record []byte, now time.Time, err error) {
	reply, err := loadScript.Run(ctx, s.client, []string{s.recordPrefix + key}).StringSlice()
	if err != nil {
		return nil, now, wrap(reading, err)
	}
	if len(reply) != 3 {
		return nil, now, wrap(reading, errors.New("unexpected reply"))
	}
	if reply[0] != "" {
		record = []byte(reply[0])
	}
	seconds, err1 := strconv.ParseInt(reply[1], 10, 64)
	micros, err2 := strconv.ParseInt(reply[2], 10, 64)
	return record, time.Unix(seconds, micros*1000), wrap(reading, errors.Join(err1, err2))
}

// CompareAndSwap implements hostlimit.Store, in one round trip.
func (s *Store) CompareAndSwap(ctx context.Context, key string, prev, next []byte, ttl time.Duration) (swapped bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	var millis int64
	if ttl != 0 {
		millis = max(ttl.Milliseconds(), 0) + 1 // never early
	}
	write := binary.BigEndian.AppendUint64(nil, rand.Uint64())
	swapped, err = swapScript.Run(ctx, s.client, []string{s.recordPrefix + key}, write, prev, next, millis).Bool()
	return swapped, wrap("write a host's record", err)
}
