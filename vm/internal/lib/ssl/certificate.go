package ssl

import (
	"cmp"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
)

func attributeNames() map[string]string {
	return map[string]string{
		"2.5.4.3": "commonName", "2.5.4.5": "serialNumber", "2.5.4.6": "countryName", "2.5.4.7": "localityName",
		"2.5.4.8": "stateOrProvinceName", "2.5.4.10": "organizationName", "2.5.4.11": "organizationalUnitName", "1.2.840.113549.1.9.1": "emailAddress",
	}
}

// describe returns a certificate as getpeercert does: its bytes, or a dict.
func describe(t *core.Thread, certificate *x509.Certificate, asBytes bool) core.Value {
	const layout = "Jan _2 15:04:05 2006 GMT"
	if asBytes {
		return t.CopyBytes(certificate.Raw)
	}
	fields := t.NewDict()
	set := func(name string, value core.Value) { fields.SetStr(t.Intern(name), value) }
	set("subject", describeName(t, certificate.Subject))
	set("issuer", describeName(t, certificate.Issuer))
	set("version", core.Int(certificate.Version))
	set("serialNumber", t.Text(fmt.Sprintf("%X", certificate.SerialNumber.Bytes())))
	set("notBefore", t.Text(certificate.NotBefore.UTC().Format(layout)))
	set("notAfter", t.Text(certificate.NotAfter.UTC().Format(layout)))
	var names []core.Value
	for _, name := range certificate.DNSNames {
		names = append(names, t.NewTuple(t.Text("DNS"), t.Text(name)))
	}
	for _, address := range certificate.IPAddresses {
		names = append(names, t.NewTuple(t.Text("IP Address"), t.Text(address.String())))
	}
	if names != nil {
		set("subjectAltName", t.TakeTuple(names))
	}
	return fields.Value()
}

func describeName(t *core.Thread, name pkix.Name) core.Value {
	var parts []core.Value
	for _, attribute := range name.Names {
		kind := cmp.Or(attributeNames()[attribute.Type.String()], attribute.Type.String())
		parts = append(parts, t.NewTuple(t.NewTuple(t.Text(kind), t.Text(fmt.Sprint(attribute.Value)))))
	}
	return t.NewTuple(parts...)
}
