package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"
)

const noAssertion = "NOASSERTION"

// document is SPDX 2.3.
type document struct {
	Version       string         `json:"spdxVersion"`
	DataLicence   string         `json:"dataLicense"`
	ID            string         `json:"SPDXID"`
	Name          string         `json:"name"`
	Namespace     string         `json:"documentNamespace"`
	Creation      creation       `json:"creationInfo"`
	Packages      []spdxPackage  `json:"packages"`
	Relationships []relationship `json:"relationships"`
}

type creation struct {
	Created  string   `json:"created"`
	Creators []string `json:"creators"`
}

type spdxPackage struct {
	ID            string      `json:"SPDXID"`
	Name          string      `json:"name"`
	Version       string      `json:"versionInfo,omitempty"`
	Purpose       string      `json:"primaryPackagePurpose"`
	Location      string      `json:"downloadLocation"`
	FilesAnalysed bool        `json:"filesAnalyzed"`
	Licence       string      `json:"licenseDeclared"`
	Checksums     []checksum  `json:"checksums,omitempty"`
	References    []reference `json:"externalRefs,omitempty"`
}

type checksum struct {
	Algorithm string `json:"algorithm"`
	Value     string `json:"checksumValue"`
}

type reference struct {
	Category string `json:"referenceCategory"`
	Type     string `json:"referenceType"`
	Locator  string `json:"referenceLocator"`
}

type relationship struct {
	From string `json:"spdxElementId"`
	Type string `json:"relationshipType"`
	To   string `json:"relatedSpdxElement"`
}

func sbom(alcove subject, parts []part) ([]byte, error) {
	const self, program = "SPDXRef-DOCUMENT", "SPDXRef-alcove"
	doc := document{
		Version: "SPDX-2.3", DataLicence: "CC0-1.0", ID: self, Name: "alcove-" + alcove.version, Namespace: alcove.uuid(),
		Creation: creation{alcove.made.UTC().Format(time.RFC3339), []string{"Tool: alcove-inventory-" + alcove.version}},
		Packages: []spdxPackage{{
			ID: program, Name: "alcove", Version: alcove.version, Purpose: "APPLICATION", Location: noAssertion, Licence: noAssertion,
			Checksums: []checksum{{"SHA256", fmt.Sprintf("%x", alcove.digest)}},
		}},
		Relationships: []relationship{{self, "DESCRIBES", program}},
	}
	ids := map[string]string{} // by name; a carrier comes before what it carries
	for _, p := range parts {
		ids[p.name] = "SPDXRef-" + notInID.ReplaceAllString(strings.TrimSpace(p.name+" "+p.version), "-")
		entry := spdxPackage{ID: ids[p.name], Name: p.name, Version: p.version, Purpose: "LIBRARY", Location: noAssertion, Licence: p.licence}
		if p.purl != "" {
			entry.References = []reference{{"PACKAGE-MANAGER", "purl", p.purl}}
		}
		doc.Packages = append(doc.Packages, entry)
		doc.Relationships = append(doc.Relationships, relationship{cmp.Or(ids[p.within], program), "CONTAINS", entry.ID})
	}
	return json.MarshalIndent(doc, "", "  ")
}

var notInID = regexp.MustCompile(`[^A-Za-z0-9.]+`)

// uuid names the document after the program's bytes, as Alcove has no web address to name it under.
func (s subject) uuid() string {
	b := s.digest
	b[6], b[8] = b[6]&0x0f|0x80, b[8]&0x3f|0x80 // version 8
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}

func purl(kind, name, version string) string {
	escape := strings.NewReplacer("@", "%40", "+", "%2B").Replace
	return "pkg:" + kind + "/" + escape(name) + "@" + escape(version)
}
