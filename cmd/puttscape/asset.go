package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

func assetFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "asset", Usage: "put your model in place of ours, as `KIND=FILE.glb`: a species, a layer, a prop, an obstacle, " +
		"a landmark, flag, fence, kiosk, gate or bollard; may be repeated"}
}

// assets reads --asset.
func (c *call) assets() (map[string]string, error) { return assetsOf(c.StringSlice("asset")) }

// assetsOf reads each KIND=FILE. The list was split at every comma, those in files' names too.
func assetsOf(list []string) (map[string]string, error) {
	assets, last := map[string]string{}, ""
	for _, item := range list {
		kind, path, found := strings.Cut(item, "=")
		kind = strings.ToLower(strings.TrimSpace(kind))
		switch {
		case !found && last != "" && !slices.Contains([]string{".glb", ".gltf"}, strings.ToLower(filepath.Ext(assets[last]))):
			assets[last] += "," + item
		case kind == "" || path == "":
			return nil, usagef("--asset: %q is not a kind and a file, as in oak=my-oak.glb", item)
		case assets[kind] != "":
			return nil, usagef("--asset: %q is given twice", kind)
		default:
			assets[kind], last = path, kind
		}
	}
	return assets, nil
}
