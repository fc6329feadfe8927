package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// runWithLib runs a program of testdata/lib on the CPython 3.13 Lib that PYC_LIB names, and returns what it prints.
func runWithLib(t *testing.T, needs, program string, args ...string) string {
	t.Helper()
	lib := os.Getenv("PYC_LIB")
	if _, err := os.Stat(filepath.Join(lib, needs)); lib == "" || err != nil {
		t.Skipf("skipped: PYC_LIB does not name a Lib of CPython 3.13 that has %s", needs)
	}
	path, err := filepath.Abs(filepath.Join("testdata", "lib", program))
	if err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "pyc", append([]string{"run", path}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = t.TempDir(), append(os.Environ(), "PYTHONPATH="+lib), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return string(stdout)
}

// TestLibLoads uses the modules of Lib that need most of the system. The answers were recorded from CPython.
func TestLibLoads(t *testing.T) {
	for name, args := range map[string][]string{"tour": nil, "c_data": nil, "etree": nil, "tasks": nil, "tls": {selfSigned(t)}} {
		t.Run(name, func(t *testing.T) {
			got := runWithLib(t, "os.py", name+".py", args...)
			want, err := os.ReadFile(filepath.Join("testdata", "lib", name+".out"))
			if err != nil || got != string(want) {
				t.Errorf("got\n%s\nwant\n%s%v", got, want, err)
			}
		})
	}
}

// TestLibSuite runs a quick part of CPython's own tests. A test that is skipped does not count.
func TestLibSuite(t *testing.T) {
	const leastPercent = 90
	for module := range strings.FieldsSeq("grammar scope generators exception_group except_star raise with patma " +
		"int float dict list contextlib memoryio posixpath heapq struct") {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			report := runWithLib(t, "test/test_"+module+".py", "score.py", "test.test_"+module)
			var passed, counted int
			if _, err := fmt.Sscanf(report, "%d of %d", &passed, &counted); err != nil || passed == 0 || 100*passed < leastPercent*counted {
				t.Errorf("under %d%% passed: %s", leastPercent, report)
			}
		})
	}
}

// selfSigned writes a key and a certificate for example.test to a file, and returns its path.
func selfSigned(t *testing.T) string {
	t.Helper()
	public, private, keyErr := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "test"}, DNSNames: []string{"example.test"}, NotAfter: time.Now().Add(time.Hour),
		NotBefore: time.Now().Add(-time.Hour), IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, encodingErr := x509.MarshalPKCS8PrivateKey(private)
	path := filepath.Join(t.TempDir(), "both.pem")
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := errors.Join(keyErr, certificateErr, encodingErr, os.WriteFile(path, text, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}
