package spelling

import "fmt"

// Counted spells a number of things, as "1 hole" or "2 holes".
func Counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
