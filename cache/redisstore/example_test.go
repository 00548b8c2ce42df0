package redisstore_test

import (
	"context"
	"log"
	"os"

	"github.com/redis/go-redis/v9"

	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/fetcher"
)

func ExampleOpen() {
	store, err := redisstore.Open(os.Getenv("REDIS_URL"), redisstore.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if err := store.Check(context.Background()); err != nil {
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
	defer store.Close()
	defer client.Close()
}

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
