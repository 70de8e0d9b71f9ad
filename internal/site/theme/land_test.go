package theme

import (
	"reflect"
	"testing"
)

func TestAThemeOnAnothersLandChangesNothingElse(t *testing.T) {
	names := Names()
	for i, name := range names {
		own, _ := Named(name)
		other, _ := Named(names[(i+1)%len(names)])
		got, err := Parse(FileName, own.OnLandOf(other).Files()[FileName])
		if err != nil {
			t.Fatal(err)
		}
		want := *own
		if want.Land, want.source = other.Land, got.source; !reflect.DeepEqual(*got, want) || own.OnLandOf(other).Land != other.Land {
			t.Errorf("%s on the land of %s is %+v", name, other.Name, got)
		}
	}
}
