package redisstore_test

import (
	"log"

	"github.com/redis/go-redis/v9"

	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/fetcher"
)

func ExampleNew() {
	rdb := redis.NewClient(&redis.Options{Addr: "localhost:6379", ContextTimeoutEnabled: true})
	store, err := redisstore.New(rdb, redisstore.Config{})
	if err != nil {
		log.Fatal(err)
	}
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
		Policy:   fetcher.OnDemand(),
		Store:    store,
	})
	if err != nil {
		log.Fatal(err)
	}
	defer rdb.Close()
	defer store.Close()
	defer client.Close()
}
