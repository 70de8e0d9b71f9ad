package landform

import (
	"testing"

	"github.com/puttscape/puttscape/internal/geo/formation"
)

func TestTheOtherPlansOfTerracesLeaveRoomForHolesAndAStream(t *testing.T) {
	for variant := uint32(1); variant < 4; variant++ {
		land := landOf(formation.Terraces, uint64(variant))
		land.Variant = variant
		s := shaped(t, land, Want{Ground: groundFor18})
		checkLawns(t, s)
		checkValley(t, s)
	}
}
