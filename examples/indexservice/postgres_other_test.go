//go:build !unix

package main

import "testing"

func startPostgres(t *testing.T) string {
	t.Skip("the test starts PostgreSQL only on Unix")
	return ""
}
