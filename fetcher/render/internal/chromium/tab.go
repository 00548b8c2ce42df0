package chromium

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var (
	// ErrCrashed reports that a page crashed its tab, as by using too much memory.
	ErrCrashed = errors.New("the page crashed its tab")
	// ErrReplaced reports that a page was replacing its document. A later snapshot may succeed.
	ErrReplaced = errors.New("the page replaced its document")
	// ErrTooLarge reports that a page has grown past the limit given to [Tab.Snapshot].
	ErrTooLarge = errors.New("the rendered page is too large")
)

// A Tab shows one page. It has a profile of its own, in memory, so it shares
// no cookies, storage, cache or process with any other.
type Tab struct {
	browser *Browser
	ctx     context.Context
	crashed context.Context // ends also when the page crashes
	close   func()
	target  *chromedp.Target
	world   runtime.ExecutionContextID
}

// NewTab opens an empty tab. The requests of its page and of that page's
// dedicated workers go to handle, one at a time and in order; handle must not
// wait for the network. The requests of its frames and pop-ups are refused.
func (b *Browser) NewTab(ctx context.Context, handle func(*Request)) (*Tab, error) {
	t := &Tab{browser: b}
	t.ctx, t.close = chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithRuntimeDisabled())
	var err error
	opened := make(chan struct{})
	go func() {
		hung := time.AfterFunc(patience, b.kill)
		defer hung.Stop()
		err = chromedp.Do(t.ctx)
		close(opened)
	}()
	select {
	case <-opened:
		if err != nil {
			t.close()
			return nil, t.explain(ctx, err)
		}
	case <-ctx.Done():
		go func() { // a tab that is cancelled half open would stay in the browser
			<-opened
			t.close()
		}()
		return nil, ctx.Err()
	}

	var crash context.CancelCauseFunc
	t.crashed, crash = context.WithCancelCause(t.ctx)
	t.target = chromedp.FromContext(t.ctx).Target
	crashes := chromedp.Events(t.ctx, inspector.TargetCrashed)
	go func() {
		for _, err := range crashes {
			if err == nil {
				crash(ErrCrashed)
			}
		}
	}()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tabs[t.frame()] = handle
	return t, nil
}

func (t *Tab) frame() cdp.FrameID { return cdp.FrameID(t.target.TargetID) }

// Navigate asks for url, and returns when the answer has begun to load.
func (t *Tab) Navigate(ctx context.Context, url string) error {
	result, err := call(ctx, t, page.Navigate, page.NavigateParams{URL: url})
	if err == nil && result.ErrorText != "" {
		return errors.New("the browser would not show the page: " + result.ErrorText)
	}
	return err
}

//go:embed snapshot.js
var snapshotJS string

// Snapshot returns the page's HTML as it is now, with shadow trees flattened,
// or "" if nothing has changed since the last call.
func (t *Tab) Snapshot(ctx context.Context, limit int) (string, error) {
	if t.world == 0 {
		// In a world of its own, our script sees none of the page's changes to built-in objects.
		world, err := call(ctx, t, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: t.frame()})
		if err != nil {
			return "", err
		}
		t.world = world.ExecutionContextID
	}
	result, err := call(ctx, t, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf("(%s)(%d)", snapshotJS, limit), ContextID: t.world, ReturnByValue: new(true),
	})
	if _, refused := errors.AsType[*cdproto.Error](err); refused {
		t.world = 0
		return "", ErrReplaced
	} else if err != nil {
		return "", err
	}
	if result.ExceptionDetails != nil {
		return "", errors.New("reading the rendered page: " + result.ExceptionDetails.Text)
	}
	var got struct {
		HTML     string
		TooLarge bool
	}
	if err := json.Unmarshal(result.Result.Value, &got); err != nil {
		return "", err
	}
	if got.TooLarge {
		return "", ErrTooLarge
	}
	return got.HTML, nil
}

// call sends a command to the tab, and gives up when ctx ends or the tab dies.
func call[P, R any](ctx context.Context, t *Tab, command cdp.Command[P, R], params P) (R, error) {
	both, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(t.crashed, cancel)()
	result, err := cdp.Call(both, t.target, command, params)
	if err != nil {
		err = t.explain(ctx, err)
	}
	return result, err
}

// explain finds the cause of an error, which chromedp gives as a cancellation.
func (t *Tab) explain(ctx context.Context, err error) error {
	if _, answered := errors.AsType[*cdproto.Error](err); !answered && (t.crashed == nil || t.crashed.Err() == nil) {
		// A write to a browser that has died can fail before its end is noticed.
		select {
		case <-ctx.Done():
		case <-t.browser.ctx.Done():
		case <-chromedp.FromContext(t.browser.ctx).Browser.LostConnection:
		case <-time.After(2 * time.Second):
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !t.browser.Alive():
		return ErrGone
	case t.crashed != nil && t.crashed.Err() != nil:
		return ErrCrashed
	}
	return err
}

// Close ends the page and discards all that it stored.
func (t *Tab) Close() {
	t.browser.mu.Lock()
	delete(t.browser.tabs, t.frame())
	t.browser.mu.Unlock()
	t.close()
}
