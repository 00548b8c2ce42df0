package webbotauth_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"log/slog"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/fetcher/webbotauth"
)

func TestPrivateKeyStaysOutOfAJSONLog(t *testing.T) {
	key := webbotauth.Key{Private: ed25519.NewKeyFromSeed(bytes.Repeat([]byte{7}, ed25519.SeedSize))}
	var log strings.Builder
	slog.New(slog.NewJSONHandler(&log, nil)).Info("starting", "keys", []webbotauth.Key{key})
	if strings.Contains(log.String(), base64.StdEncoding.EncodeToString(key.Private)) {
		t.Error(log.String())
	}
}
