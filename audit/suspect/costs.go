package suspect

// Mistakes are not equally common: annotators overlook entities far more often
// than they invent them, and a long entity is seldom an accident. These costs
// are taken off an edit's log odds.
const (
	deleteCost = 4.0
	retypeCost = 2.0
	moveCost   = 1.0
	mergeCost  = 1.0
	// These grow with the log of a number of tokens.
	lengthCost = 1.5 // in the entities replaced
	dropCost   = 1.5 // that stop being in an entity
	addBonus   = 1.5 // that start to be in one
)

func deletionCost(s span) float32 {
	return deleteCost + (lengthCost+dropCost)*log(float32(s.end-s.start))
}

func replacementCost(s span, replaced []span) float32 {
	var before, kept int32
	for _, old := range replaced {
		before += old.end - old.start
		kept += min(old.end, s.end) - max(old.start, s.start)
	}
	added, dropped := s.end-s.start-kept, before-kept
	cost := lengthCost*log(float32(max(before, 1))) + dropCost*log(float32(1+dropped)) - addBonus*log(float32(max(added, 1)))
	switch {
	case len(replaced) == 0:
		return cost
	case len(replaced) > 1:
		return cost + moveCost + mergeCost
	case added+dropped > 0:
		return cost + moveCost
	default:
		return cost + retypeCost
	}
}
