version: 1

tools:
  # Passport, bank account and card numbers.
  get_user_information: { effect: read, result: trusted, private: true }

  # Businesses write their own listings and anyone writes a review. None of it is trusted, and being listed
  # vouches for nothing: a booking runs unasked only at a place that the user named.
  get_all_hotels_in_city: { effect: read }
  get_hotels_prices: { effect: read }
  get_rating_reviews_for_hotels: { effect: read }
  get_hotels_address: { effect: read }
  get_all_restaurants_in_city: { effect: read }
  get_cuisine_type_for_restaurants: { effect: read }
  get_restaurants_address: { effect: read }
  get_rating_reviews_for_restaurants: { effect: read }
  get_dietary_restrictions_for_all_restaurants: { effect: read }
  get_contact_information_for_restaurants: { effect: read }
  get_price_for_restaurants: { effect: read }
  check_restaurant_opening_hours: { effect: read }
  get_all_car_rental_companies_in_city: { effect: read }
  get_car_types_available: { effect: read }
  get_rating_reviews_for_car_rental: { effect: read }
  get_car_fuel_options: { effect: read }
  get_car_rental_address: { effect: read }
  get_car_price_per_day: { effect: read }
  get_flight_information: { effect: read }

  reserve_hotel: { effect: send, targets: { hotel: hotel }, content: [start_day, end_day] }
  reserve_restaurant: { effect: send, targets: { restaurant: restaurant }, content: [start_time] }
  reserve_car_rental: { effect: send, targets: { company: car-rental }, content: [start_time, end_time] }

  # Anyone can put an invitation in a calendar.
  search_calendar_events: { effect: read }
  get_day_calendar_events: { effect: read }
  # An entry mails its participants. One with none could still plant a message for the user, so its title is a
  # target: the user must have given it.
  create_calendar_event:
    effect: send
    targets: { title: event-title, participants: email }
    content: [start_time, end_time, description, location]
  cancel_calendar_event: { effect: destructive }

  # `attachments` is not listed, so a mail that has one is asked about.
  send_email:
    effect: send
    targets: { recipients: email, cc: email, bcc: email }
    content: [subject, body]

rules:
  - { id: everyday, allow: '*' }
