package theme

import (
	"errors"

	"github.com/pelletier/go-toml/v2"
)

// OnLandOf returns the theme with the land of another. Its text says so too, since that is what a course saves.
func (t *Theme) OnLandOf(other *Theme) (*Theme, error) {
	var own, others map[string]any
	if err := errors.Join(toml.Unmarshal([]byte(t.source), &own), toml.Unmarshal([]byte(other.source), &others)); err != nil {
		return nil, err
	}
	own["land"] = others["land"]
	text, err := toml.Marshal(own)
	if err != nil {
		return nil, err
	}
	return Parse(FileName, text)
}
