package chromium

import (
	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"
)

// AsElements has a script's list of elements come back as []Element, any number in one call.
var AsElements = &proto.RuntimeSerializationOptions{
	Serialization: proto.RuntimeSerializationOptionsSerializationDeep, MaxDepth: new(1),
	AdditionalParameters: map[string]gson.JSON{"includeShadowTree": gson.New("all"), "maxNodeDepth": gson.New(0)},
}

// Element is one as deep serialisation gives it.
type Element struct {
	Value struct {
		BackendNodeID proto.DOMBackendNodeID
		ShadowRoot    *Element
	}
}

// ShadowRoots gives those of the hosts that have one, closed ones too.
func ShadowRoots(hosts []Element) (roots []proto.DOMBackendNodeID) {
	for _, host := range hosts {
		if host.Value.ShadowRoot != nil {
			roots = append(roots, host.Value.ShadowRoot.Value.BackendNodeID)
		}
	}
	return roots
}
