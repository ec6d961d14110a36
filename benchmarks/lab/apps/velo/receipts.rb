#!/usr/bin/ruby
# Makes a receipt for each ride that is queued in Redis. It has no metrics of its own.
%w[json logger redis].each { |library| require library }
require "prawn" if ENV.fetch("RELEASE") == "r415" # its bug: the gem is not installed

$stdout.sync = true
log = Logger.new($stdout, progname: "receipts")
redis = Redis.new(url: ENV.fetch("REDIS_URL"), timeout: 1)
queue = ENV.fetch("QUEUE")
trap("TERM") { exit }
log.info("Starting worker #{ENV.fetch('RELEASE')}, waiting for jobs on #{queue}")
loop do
  _, payload = redis.brpop(queue, timeout: 2)
  next unless payload

  ride, rider = JSON.parse(payload).values_at("ride", "rider")
  next log.warn("Rider #{rider} has no verified e-mail address, skipping ride #{ride}") if (rider % 15).zero?

  redis.setex("receipt:#{ride}", 300, "Ride #{ride}: EUR 1.00")
  log.info("Receipt for ride #{ride} done")
rescue Redis::BaseError => e
  log.error("#{e.class}: #{e.message}")
  sleep 1
end
