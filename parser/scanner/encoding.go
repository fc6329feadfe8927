package scanner

import "golang.org/x/text/encoding/ianaindex"

// transcode turns src from the named encoding into UTF-8, or says why it cannot.
func transcode(src, name string) (decoded, problem string) {
	encoding, err := ianaindex.IANA.Encoding(name)
	if err != nil || encoding == nil {
		return "", "unknown encoding: " + name
	}
	decoded, err = encoding.NewDecoder().String(src)
	if err != nil {
		return "", err.Error()
	}
	return decoded, ""
}
