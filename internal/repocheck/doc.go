// Package repocheck has no code, only tests of the repository as a whole: that
// the docs are true to the code, and that the core stays light.
package repocheck
