# The riders' API: sessions and jobs in Redis, rides in MariaDB, money at the wallet service.
%w[json logger net/http mysql2 redis sinatra/base
   prometheus/client/rack/collector prometheus/client/rack/exporter].each { |library| require library }

$stdout.sync = true
LOG = Logger.new($stdout)
REDIS = Redis.new(url: ENV.fetch("REDIS_URL"), timeout: 1)
RELEASE = ENV.fetch("RELEASE")

class WalletError < StandardError; end

class Rentals < Sinatra::Base
  enable :logging

  helpers do
    def sql(statement)
      @db ||= Mysql2::Client.new(host: ENV.fetch("DB_HOST"), database: "fleet", username: "rentals",
                                 password: ENV.fetch("DB_PASSWORD"), connect_timeout: 2, read_timeout: 5)
      @db.query(statement).to_a
    end

    def wallet(verb, action)
      url = URI(ENV.fetch("WALLET_URL"))
      reply = Net::HTTP.start(url.host, url.port, open_timeout: 1, read_timeout: 3, max_retries: 0) do |http|
        http.send_request(verb, "/#{action}?rider=#{@rider}")
      end
      raise WalletError, "#{verb} #{url}/#{action} returned #{reply.code}" unless reply.is_a?(Net::HTTPOK)

      JSON.parse(reply.body)
    end
  end

  before("/riders/:id/*") { REDIS.setex("session:#{@rider = params[:id].to_i}", 900, Time.now.to_i) }
  after { @db&.close }

  get("/up") { "OK" }
  get("/stations/:id") { sql("SELECT * FROM stations WHERE id = #{params[:id].to_i}").first.to_json }

  get "/riders/:id/rides" do
    totals = ->(rider) { sql("SELECT COUNT(*), SUM(minutes) FROM rides WHERE rider_id = #{rider}") }
    own = totals.call(@rider)
    if RELEASE == "r414" # its bug: the ranking takes a query for each rider
      own.first["rank"] = 1 + (1..3000).count { |other| totals.call(other).first["COUNT(*)"] > own.first["COUNT(*)"] }
    end
    own.to_json
  end

  get "/riders/:id/account" do
    account = wallet("GET", "balance")
    cents = RELEASE == "r413" ? account[:cents] : account["cents"] # its bug: the keys are strings
    { euros: cents / 100.0 }.to_json
  end

  post "/riders/:id/rides" do
    wallet("POST", "charge")
    sql("INSERT INTO rides (rider_id, minutes) VALUES (#{@rider}, #{rand(3..40)})")
    REDIS.lpush("queue:receipts", { ride: @db.last_id, rider: @rider }.to_json)
    201
  end
end

LOG.info("Booting rentals #{RELEASE}")
use Prometheus::Client::Rack::Exporter
use(Prometheus::Client::Rack::Collector) do |env|
  { method: env["REQUEST_METHOD"].downcase, path: env["sinatra.route"]&.split&.last || "unmatched" }
end
run Rentals
