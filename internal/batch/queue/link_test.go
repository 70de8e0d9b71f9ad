package queue

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/puttscape/puttscape/internal/batch/queue/queuetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileOf(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// admits checks that a server lets in one client and refuses another, without showing its secret.
func admits(t *testing.T, right, wrong Server) {
	t.Helper()
	link, err := Dial(right, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	link.Close()
	if _, err := Dial(wrong, func(string) {}); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("%+v: %v", wrong, err)
	}
}

func TestPasswordsAndTokens(t *testing.T) {
	url := queuetest.Start(t, func(o *server.Options) { o.Username, o.Password = "ann", "secret" }).URL
	with := func(info string) Server { return Server{URL: strings.Replace(url, "//", "//"+info+"@", 1)} }
	admits(t, with("ann:secret"), with("ann:secret2"))
	admits(t, Server{URL: url, User: "ann", Password: "secret"}, with("ann:secret%"))
	for info, want := range map[string]string{"ann:wrong": "refuses these credentials", "ann:secret%": "this is not a URL"} {
		if _, err := Dial(with(info), func(string) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: %v", info, err)
		}
	}
	url = queuetest.Start(t, func(o *server.Options) { o.Authorization = "secret" }).URL
	admits(t, with("secret"), with("secret2"))
	admits(t, Server{URL: url, Token: "secret"}, Server{URL: url})
}

func TestNKeysAndCredentialsFiles(t *testing.T) {
	user, stranger := must(nkeys.CreateUser()), must(nkeys.CreateUser())
	url := queuetest.Start(t, func(o *server.Options) { o.Nkeys = []*server.NkeyUser{{Nkey: must(user.PublicKey())}} }).URL
	admits(t, Server{URL: url, NKey: fileOf(t, must(user.Seed()))}, Server{URL: url, NKey: fileOf(t, must(stranger.Seed()))})

	operator, account, accounts := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), new(server.MemAccResolver)
	name := must(account.PublicKey())
	if err := accounts.Store(name, must(jwt.NewAccountClaims(name).Encode(operator))); err != nil {
		t.Fatal(err)
	}
	url = queuetest.Start(t, func(o *server.Options) {
		o.JetStream, o.TrustedKeys, o.AccountResolver = false, []string{must(operator.PublicKey())}, accounts
	}).URL
	signedBy := func(issuer nkeys.KeyPair) Server {
		token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(issuer))
		return Server{URL: url, Credentials: fileOf(t, must(jwt.FormatUserConfig(token, must(user.Seed()))))}
	}
	admits(t, signedBy(account), signedBy(must(nkeys.CreateAccount())))
}

func TestTLSBothWays(t *testing.T) {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	signed := must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))
	certificate := fileOf(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
	key := fileOf(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
	trusted := x509.NewCertPool()
	trusted.AddCert(must(x509.ParseCertificate(signed)))
	for _, first := range []bool{false, true} {
		url := queuetest.Start(t, func(o *server.Options) {
			o.TLSVerify, o.TLSHandshakeFirst, o.TLSTimeout = true, first, 30
			o.TLSConfig = &tls.Config{
				Certificates: []tls.Certificate{must(tls.LoadX509KeyPair(certificate, key))}, ClientCAs: trusted, ClientAuth: tls.RequireAndVerifyClientCert,
			}
		}).URL
		right := Server{URL: url, Certificate: certificate, Key: key, Authority: certificate, TLSFirst: first}
		admits(t, right, Server{URL: url, Authority: certificate, TLSFirst: first})
		admits(t, right, Server{URL: url, Certificate: certificate, Key: key, TLSFirst: first})
	}
}

func TestAServerWithoutJetStreamIsNamedAsSuch(t *testing.T) {
	link := must(Dial(Server{URL: queuetest.Start(t, func(o *server.Options) { o.JetStream = false }).URL}, func(string) {}))
	defer link.Close()
	if err := link.Work(t.Context(), Worker{}); err == nil || !strings.Contains(err.Error(), "nats-server -js") {
		t.Error(err)
	}
}

func TestAURLIsShownWithoutItsSecrets(t *testing.T) {
	for url, want := range map[string]string{
		"nats://a:4222": "nats://a:4222", "nats://a,nats://b": "nats://a,nats://b", "tls://u:p@a:1": "tls://a:1", "token@a": "a",
		"nats://u:p@a,nats://u:p@b": "nats://b", "nats://u:p,/@q@a": "nats://a",
	} {
		if got := (Server{URL: url}).String(); got != want {
			t.Errorf("%s is shown as %s, want %s", url, got, want)
		}
	}
}
