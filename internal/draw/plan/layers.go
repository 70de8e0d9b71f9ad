package plan

// The plan's layers in world space, named as in CAD.
const (
	groundLayer        = "GROUND"
	contoursLayer      = "CONTOURS-PROPOSED"
	contourLabelsLayer = "CONTOURS-LABELS"
	cutAndFillLayer    = "CUT-AND-FILL"
	waterLayer         = "WATER"
	keepClearLayer     = "KEEP-CLEAR"
	wallsLayer         = "WALLS"
	gateLayer          = "GATE"
	walkwaysLayer      = "WALKWAYS"
	holesLayer         = "HOLES"
	kerbsLayer         = "KERBS"
	teesLayer          = "TEES"
	cupsLayer          = "CUPS"
	playLayer          = "PLAY"
	landmarksLayer     = "LANDMARKS"
	propsLayer         = "PROPS"
	flowersLayer       = "PLANTING-FLOWERS"
	reedsLayer         = "PLANTING-WATERSIDE"
	shrubsLayer        = "PLANTING-SHRUBS"
	treesLayer         = "PLANTING-TREES"
	boundaryLayer      = "BOUNDARY"
	dimensionsLayer    = "DIMENSIONS"
	numbersLayer       = "HOLE-NUMBERS"
	notesLayer         = "NOTES"
	levelsLayer        = "LEVELS"
	revisionsLayer     = "REVISIONS"
	gridLayer          = "GRID"
	masksLayer         = "MASKS" // patches that only hide or fade what lies under them
)
