package chromium

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/chromedp"
)

// permissive switches off the browser's own protections, which would hide a
// leak to a loopback listener that a public host would get.
var permissive = []chromedp.ExecAllocatorOption{
	chromedp.Flag("disable-features", unwanted+",LocalNetworkAccessChecks"),
	chromedp.Flag("disable-popup-blocking", true),
	chromedp.Flag("allow-loopback-in-peer-connection", true),
}

// StartPermissive is [Start] with nothing but our own measures in a page's way.
func StartPermissive(ctx context.Context) (*Browser, error) {
	return start(ctx, "", slices.Concat(permissive, sealed))
}

// StartControl starts a browser without our measures. It can reach 127.0.0.1 and nothing else.
func StartControl(ctx context.Context) (*Browser, error) {
	b, err := start(ctx, "", slices.Concat(permissive, []chromedp.ExecAllocatorOption{
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-proxy-server", true),
	}))
	if err == nil {
		_, err = chromedp.CallBrowser(b.ctx, fetch.Disable, struct{}{})
	}
	return b, err
}
