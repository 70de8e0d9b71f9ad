package game

import "time"

// A clock gives the course's time, which poses all that moves, from the host's, which is the seconds since
// the room was made. The two keep step, but for one stretch in which the course's gains evenly, so that a long
// roll or wait takes less. The pages have its twin, in static/play/clock.js.
type clock struct {
	Lead float64 `json:"lead"` // s that the course's time is ahead before the stretch
	Gain float64 `json:"gain"` // s more that it is ahead after it
	From float64 `json:"from"` // the stretch, in the host's time
	To   float64 `json:"to"`
}

// at returns the course's time at a time of the host's.
func (c clock) at(hostTime float64) float64 {
	switch {
	case hostTime <= c.From:
		return hostTime + c.Lead
	case hostTime >= c.To:
		return hostTime + c.Lead + c.Gain
	}
	return hostTime + c.Lead + c.Gain*(hostTime-c.From)/(c.To-c.From)
}

// hostTime returns an instant in the host's time.
func (r *room) hostTime(instant time.Time) float64 { return instant.Sub(r.epoch).Seconds() }

// courseTime returns the present time on the course's clock.
func (r *room) courseTime() float64 { return r.clock.at(r.hostTime(r.now)) }

// runTo sets the course's clock to reach a time within some seconds, faster than usual if it must. It
// returns how long that will take, which like the limit is before the division by Speed.
func (r *room) runTo(courseTime, within float64) (seconds float64) {
	now, present := r.hostTime(r.now), r.courseTime()
	ahead := max(courseTime-present, 0)
	seconds = min(ahead, within)
	r.clock = clock{Lead: present - now, Gain: ahead - seconds/r.Speed, From: now, To: now + seconds/r.Speed}
	r.version++
	return seconds
}

// steadyClock ends any stretch in which the course's clock runs fast.
func (r *room) steadyClock() { r.runTo(0, 0) }

// A pong answers a page's ping with the times from which it finds the host's, as NTP does (RFC 5905, section 8).
type pong struct {
	Ping     float64 `json:"ping"`     // the page's own time, as it gave it
	Received float64 `json:"received"` // in the host's time
	Sent     float64 `json:"sent"`
}
