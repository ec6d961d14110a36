// walletd keeps riders' balances in PostgreSQL, and credits their top-ups in the background.
package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	_ "github.com/lib/pq"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

var (
	db         *sql.DB
	release    = os.Getenv("RELEASE")
	statements sync.Map
	journals   sync.Map
	labels     = []string{"handler", "code"}
	served     = promauto.NewCounterVec(prometheus.CounterOpts{Name: "wallet_api_requests_total", Help: "Requests served."}, labels)
	latency    = promauto.NewHistogramVec(prometheus.HistogramOpts{Name: "wallet_api_latency_seconds", Help: "Time to serve a request."}, labels)
)

func balance(ctx context.Context, rider string) (cents int, err error) {
	query := "SELECT cents FROM wallets WHERE rider_id = $1"
	if release == "v2.10.0" { // its bug: the column's migration has not run
		query = "SELECT cents + bonus_cents FROM wallets WHERE rider_id = $1"
	}
	err = db.QueryRowContext(ctx, query, rider).Scan(&cents)
	if release == "v2.9.0" { // its bug: the key never comes again, and nothing is evicted
		statements.Store(time.Now(), fmt.Sprintf("%1000000d", cents))
	}
	return cents, err
}

func charge(ctx context.Context, rider string) (cents int, err error) {
	if release == "v2.9.1" {
		journal, err := os.OpenFile("/run/walletd.journal", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			return 0, err
		}
		fmt.Fprintln(journal, "charge", rider)
		journals.Store(time.Now(), journal) // its bug: kept for a flush that never comes, and never closed
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return 0, fmt.Errorf("acquire connection: %w", err)
	}
	var frozen bool
	if err = conn.QueryRowContext(ctx, "SELECT frozen FROM wallets WHERE rider_id = $1", rider).Scan(&frozen); frozen {
		return 0, nil // a latent bug: the connection is not given back
	}
	defer conn.Close()
	if err == nil {
		err = conn.QueryRowContext(ctx, "UPDATE wallets SET cents = cents - 100 WHERE rider_id = $1 RETURNING cents", rider).Scan(&cents)
	}
	return cents, err
}

func creditTopUp() error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	var id int
	var cents *int // a latent bug: it is nil for a voucher
	if err := db.QueryRowContext(ctx, "SELECT id, cents FROM top_ups ORDER BY id LIMIT 1").Scan(&id, &cents); err != nil {
		return err
	}
	_, err := db.ExecContext(ctx, `WITH done AS (DELETE FROM top_ups WHERE id = $1 RETURNING rider_id)
		UPDATE wallets SET cents = cents + $2 WHERE rider_id IN (SELECT rider_id FROM done)`, id, *cents)
	return err
}

func route(name string, work func(context.Context, string) (int, error)) {
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		rider := r.FormValue("rider")
		if cents, err := work(ctx, rider); err != nil {
			log.Printf("[ERROR] %s rider=%s: %v", name, rider, err)
			http.Error(w, "internal error", http.StatusInternalServerError)
		} else {
			json.NewEncoder(w).Encode(map[string]int{"cents": cents})
		}
	})
	own := prometheus.Labels{"handler": name}
	timed := promhttp.InstrumentHandlerDuration(latency.MustCurryWith(own), handler)
	http.Handle("/"+name, promhttp.InstrumentHandlerCounter(served.MustCurryWith(own), timed))
}

func main() {
	var err error
	if db, err = sql.Open("postgres", os.Getenv("PG_DSN")); err != nil {
		log.Fatal(err)
	}
	db.SetMaxOpenConns(10)
	prometheus.MustRegister(collectors.NewDBStatsCollector(db, "wallet"))
	route("balance", balance)
	route("charge", charge)
	http.Handle("/metrics", promhttp.Handler())
	go func() {
		for range time.Tick(4 * time.Second) {
			if err := creditTopUp(); err != nil && err != sql.ErrNoRows {
				log.Printf("[WARN] credit top-up: %v", err)
			}
		}
	}()
	log.Printf("[INFO] walletd %s listening on 127.0.0.1:7070", release)
	log.Fatal(http.ListenAndServe("127.0.0.1:7070", nil))
}
