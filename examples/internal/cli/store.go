package cli

import "github.com/politefetch/politefetch/fetcher"

// openStore returns the store that -state or -redis names, or nil for memory.
func (f *Flags) openStore() (store fetcher.Store, closeStore func(), err error) {
	if f.State != "" || f.Redis != "" {
		return nil, nil, Usagef("this build keeps its state in memory only")
	}
	return nil, func() {}, nil
}
