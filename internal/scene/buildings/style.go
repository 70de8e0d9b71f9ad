package buildings

import "github.com/puttscape/puttscape/internal/site/theme"

// A style is a way of building the entrance. Each has a file of its own.
type style struct {
	arch  func(arch)
	kiosk func(hut)
}

func styleOf(s theme.Style) style {
	switch s {
	case theme.Chalet:
		return style{drawLogGate, drawChalet}
	case theme.Pueblo:
		return style{drawMissionArch, drawAdobeHut}
	case theme.Tiki:
		return style{drawTikiGate, drawBambooHut}
	default:
		return style{drawLychGate, drawLodge}
	}
}
