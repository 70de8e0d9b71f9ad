package lighting

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var clockTime = regexp.MustCompile(`^(\d\d?):([0-5]\d)$`)

// ParseHour reads a time of day, as 18:30 or 18.5. Midnight is always 24, since an hour of 0 stands for none.
func ParseHour(text string) (float64, error) {
	text = strings.TrimSpace(text)
	hour, err := strconv.ParseFloat(text, 64)
	if clock := clockTime.FindStringSubmatch(text); clock != nil {
		hours, _ := strconv.Atoi(clock[1])
		minutes, _ := strconv.Atoi(clock[2])
		hour, err = float64(hours)+float64(minutes)/60, nil
	}
	if err != nil || !(hour >= 0 && hour <= 24) {
		return 0, fmt.Errorf("%.40q is not a time of day from 0 to 24, such as 18:30 or 18.5", text)
	}
	if hour == 0 {
		return 24, nil
	}
	return hour, nil
}
